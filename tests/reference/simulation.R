# The case study's simulation: the published experiment, and the records of a short one.
source("common.R")
source("case_study.R")

command <- "simulate --demo case-study --compare basis=quadratic,intercept"
save_case("simulation", paste(command, "--sizes 300,900 --replicates 200 --seed 29000"),
          summarise_attempts(simulate_case_study(c(300, 900), 200, 29000)))

# tests/cli/simulate.sh holds --records to these.
records <- do.call(rbind, lapply(simulate_case_study(c(120, 60), 2, 7), function(attempt) {
  data.frame(attempt[c("n", "variant", "replicate")], attempt$edges)
}))
numeric <- vapply(records, is.double, TRUE)
records[numeric] <- lapply(records[numeric], signif, 12)
save_data(records, "simulated-edges.csv")
