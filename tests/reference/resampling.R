# Resampling, repeated specimens and equivalence, with R's own random numbers and explicit refits.
source("edges.R")

four <- features[1:4]
few <- paste(plain, "--features g1,g2,g3,g4")
times <- 199
replicated <- function(seed, run) {
  sapply(seq_len(times), function(b) {
    set.seed(100000 * seed + b)
    run()
  })
}
contrast_of <- function(table) {
  analyse(split(table, table$arm), four, ~ age, "covariance", TRUE)
}
real <- contrast_of(study)
contrast <- paste(few, "--group arm --adjust age --edge covariance --seed 3 --resamples", times)

# Permutation: the labels of a contrast, and each feature of one group.
permuted_table <- function(observed, permuted, level) {
  size <- abs(observed$statistic)
  largest <- apply(abs(permuted), 2, max)
  table <- transform(observed[c("from", "to", "estimate")],
                     p = (1 + rowSums(abs(permuted) >= size)) / (times + 1),
                     p_adjusted = (1 + sapply(size, function(s) sum(largest >= s))) / (times + 1))
  transform(table, kept = as.integer(p_adjusted <= level))
}
levelled <- study
for (arm in levels(study$arm)) {
  rows <- study$arm == arm
  levelled[rows, four] <- fit_group(study[rows, ], four, ~ age, "loo")$weighted
}
save_case("permutation-labels", paste(contrast, "--inference permutation --threshold max:0.5"),
          permuted_table(real, replicated(3, function() {
            contrast_of(transform(levelled, arm = sample(arm)))$statistic
          }), 0.5))
single_of <- function(table) analyse(list(table), four, ~ 1, "pearson", TRUE, "none")
save_case("permutation-columns",
          paste(few, "--inference permutation --threshold max:0.05 --resamples", times),
          permuted_table(single_of(study), replicated(1, function() {
            single_of(data.frame(lapply(study[four], sample)))$statistic
          }), 0.05))

# Bootstrap, within groups.
drawn <- replicated(3, function() {
  again <- lapply(split(study, study$arm), function(g) g[sample(nrow(g), replace = TRUE), ])
  r <- lapply(again, function(g) cor(g[four])[lower.tri(diag(4))])
  atanh(r[[2]]) - atanh(r[[1]])
})
usual <- analyse(split(study, study$arm), four, ~ 1, "pearson", TRUE, "none")
save_case("bootstrap",
          paste(few, "--group arm --seed 3 --inference bootstrap --threshold abs:0.2 --resamples",
                times),
          data.frame(real[c("from", "to")], se = apply(drawn, 1, sd),
                     lower = pmin(apply(drawn, 1, quantile, 0.025), usual$lower),
                     upper = pmax(apply(drawn, 1, quantile, 0.975), usual$upper),
                     frequency = rowMeans(abs(drawn) >= 0.2)))

# Two one-sided tests.
one_sided <- function(estimate, margin, se) {
  pmax(pnorm((estimate - margin) / se), pnorm((-margin - estimate) / se))
}
correlations <- by_cor_test(values[, four])
save_case("margin", paste(few, "--inference classical --margin 0.3"),
          transform(correlations[c("from", "to")],
                    p_equivalent = one_sided(atanh(correlations$estimate), atanh(0.3),
                                             1 / sqrt(n - 3))))

# Repeated specimens: each person weighs the same, and is held out whole.
set.seed(12)
person <- rep(1:30, sample(1:4, 30, TRUE))
visits <- data.frame(person = paste0("p", person), arm = c("a", "b")[1 + person %% 2],
                     age = round(runif(30, 20, 70)[person] + runif(length(person), 0, 5), 1))
for (name in four) visits[[name]] <- round(rnorm(30)[person] + rnorm(length(person)), 3)
visits$g2 <- visits$g2 + visits$g1
save_data(cbind(sample = paste0("v", seq_along(person)), visits), "visits.csv")

by_person <- function(table, j, k, edge) {
  weight <- 1 / ave(table$age, table$person, FUN = length)
  left <- as.matrix(table[four[c(j, k)]])
  for (who in unique(table$person)) {
    out <- table$person == who
    fit <- lm(as.matrix(table[four[c(j, k)]]) ~ age, table, subset = !out, weights = weight)
    left[out, ] <- left[out, ] - predict(fit, table[out, ])
  }
  edge_of <- function(rows) {
    moments <- cov.wt(left[rows, ], weight[rows], TRUE, FALSE, "ML")
    if (edge == "pearson") moments$cor[1, 2] else moments$cov[1, 2]
  }
  without <- sapply(unique(table$person), function(who) edge_of(table$person != who))
  c(estimate = edge_of(TRUE), variance = (length(without) - 1) * mean((without - mean(without))^2))
}
clustered <- "edges visits.csv --cluster person --adjust age --inference classical"
for (edge in c("pearson", "covariance")) {
  save_case(paste0("cluster-", edge), paste(clustered, "--edge", edge),
            each_pair(four, function(j, k) {
              one <- by_person(visits, j, k, edge)
              c(one["estimate"], se = sqrt(one[["variance"]]))
            }))
}
save_case("cluster-contrast", paste(clustered, "--edge covariance --group arm"),
          each_pair(four, function(j, k) {
            both <- sapply(split(visits, visits$arm), by_person, j, k, "covariance")
            summarise(diff(unname(both["estimate", ])), sqrt(sum(both["variance", ])), Inf)
          }))
