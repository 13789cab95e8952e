# Covariance and Pearson edges, by brute force: explicit refits, m-by-m matrices and jackknives.
source("common.R")
source("calibrated.R")

# One group's estimate, with its variance as spread / size.
measure <- function(fit, j, k, edge, calibrated) {
  values <- if (calibrated) fit$weighted else fit$plain
  x <- values[, j]
  y <- values[, k]
  nu <- if (calibrated) fit$nu else fit$m - fit$terms
  if (edge == "pearson" && calibrated) {
    return(calibrated_cosine(values, j, k, nu, if (fit$terms > 1) fit))
  }
  if (edge == "pearson") {
    r <- cosine(x, y)
    return(c(estimate = r, spread = 1, size = nu - 2, nu = nu, df = nu - 1,
             t = r * sqrt((nu - 1) / (1 - r^2))))
  }
  if (!calibrated) return(c(estimate = mean(x * y), spread = var(x * y), size = fit$m, nu = nu))
  covariance(x, y, nu)
}

test_single <- function(one, edge, calibrated) {
  r <- one[["estimate"]]
  if (edge == "covariance") {
    if (calibrated) return(test_covariance(one))
    return(summarise(r, sqrt(one[["spread"]] / one[["size"]]), Inf))
  }
  df <- one[["df"]]
  fisher <- summarise(atanh(r), sqrt(one[["spread"]] / one[["size"]]), if (calibrated) df else Inf)
  t <- one[["t"]]
  c(estimate = r, se = (1 - r^2) * fisher[["se"]], tanh(fisher[c("lower", "upper")]),
    statistic = t, p = 2 * pt(-abs(t), df))
}

analyse <- function(groups, features, formula, edge, calibrated, folds = "loo") {
  fits <- lapply(groups, function(group) {
    c(fit_group(group, features, formula, folds), list(raw = as.matrix(group[features])))
  })
  with_threshold(each_pair(features, function(j, k) {
    each <- sapply(fits, measure, j, k, edge, calibrated)
    result <- if (length(fits) == 1) test_single(each[, 1], edge, calibrated) else
      test_contrast(each, edge == "pearson", calibrated)
    c(result, n = sum(sapply(groups, nrow)))
  }))
}

by_cor_test <- function(values) {
  each_pair(colnames(values), function(j, k) {
    test <- cor.test(values[, j], values[, k])
    c(estimate = test$estimate[[1]], lower = test$conf.int[1], upper = test$conf.int[2],
      statistic = test$statistic[[1]], p = test$p.value, n = nrow(values))
  })
}

set.seed(11)
n <- 70
study <- data.frame(id = sprintf("s%02d", 1:n), arm = sample(c("placebo", "drug"), n, TRUE),
                    site = sample(c("north", "south", "west"), n, TRUE),
                    age = round(runif(n, 20, 70), 1), batch = sample(1:3, n, TRUE),
                    stringsAsFactors = TRUE)
features <- paste0("g", 1:6)
shared <- rnorm(n)
for (j in 1:6) {
  noise <- if (j %% 2) rnorm(n) else rt(n, 4)
  study[[features[j]]] <- round(20 + (j < 4) * shared + sin(study$age / (8 + j)) +
                                  study$batch %% 2 * j / 4 + noise, 3)
}
save_data(study, "study.csv")
values <- as.matrix(study[features])
plain <- "edges study.csv --covariates age,batch"

# R's own functions.
tested <- by_cor_test(values)
classical <- paste(plain, "--inference classical")
save_case("cor-test", classical, with_threshold(tested))
save_case("bh", paste(classical, "--threshold bh:0.2"), with_threshold(tested, "BH", 0.2))
save_case("holm", paste(classical, "--threshold holm:0.1"), with_threshold(tested, "holm", 0.1))
ranked <- with_threshold(tested)[order(tested$p), ]
save_case("show-top", paste(classical, "--show top:7"), head(ranked, 7))
save_case("show-kept", paste(classical, "--show kept"), ranked[ranked$kept == 1, ])
save_case("abs", paste(classical, "--threshold abs:0.2"),
          transform(tested, kept = as.integer(abs(estimate) >= 0.2)))
save_case("top", paste(classical, "--threshold top:4"),
          transform(tested, kept = as.integer(rank(-abs(estimate)) <= 4)))
save_case("cov", paste(plain, "--edge covariance"),
          each_pair(features, function(j, k) c(estimate = cov(values[, j], values[, k]))))
save_case("lm", paste(classical, "--adjust age,site --folds none"),
          each_pair(features, function(j, k) {
            row <- coef(summary(lm(values[, j] ~ values[, k] + age + site, study)))[2, ]
            c(statistic = row[[3]], p = row[[4]])
          }))

# Scope.
save_case("where", paste(classical, "--where site=north,west --where batch=1,2 --exclude s03"),
          by_cor_test(values[study$site != "south" & study$batch < 3 & study$id != "s03", ]))
save_case("top-variance", paste(classical, "--transform log2 --top-variance 3"),
          by_cor_test(log2(values)[, sort(order(-apply(log2(values), 2, var))[1:3])]))
save_case("log1p", paste(classical, "--transform log1p"), by_cor_test(log1p(values)))
save_case("logcpm", paste(classical, "--transform logcpm --features g1,g2,g5"),
          by_cor_test(log2((values + 0.5) / (rowSums(values) + 1) * 1e6)[, c(1, 2, 5)]))
save_case("rank-normal", paste(classical, "--transform rank-normal"),
          by_cor_test(qnorm((apply(values, 2, rank) - 0.5) / n)))

gaps <- values
gaps[cbind(c(3, 9), c(2, 5))] <- NA
save_data(gaps, "few-gaps.csv")
save_case("few-gaps", "edges few-gaps.csv --inference classical", by_cor_test(na.omit(gaps)))
gaps[10:45, 2] <- NA
save_data(gaps, "many-gaps.csv")
save_case("many-gaps", "edges many-gaps.csv --inference classical", by_cor_test(gaps[, -c(2, 5)]))

# Every measure and inference, in one group and two, over the bases and the folds.
designs <- list(
  marginal = list("", ~ 1, "none"),
  linear = list("--adjust age,site", ~ age + site, "loo"),
  cubic = list("--adjust age,batch --basis cubic --folds none", ~ poly(age, 3) + factor(batch),
               "none"),
  spline = list("--adjust age --basis spline:4", ~ splines::ns(age, 4), "loo"),
  folds = list("--adjust age,site --basis quadratic --folds 4 --seed 7", ~ poly(age, 2) + site, 4)
)
grid <- expand.grid(design = names(designs), edge = c("pearson", "covariance"),
                    inference = c("calibrated", "classical"), group = c("none", "arm"),
                    stringsAsFactors = FALSE)
grid <- grid[with(grid, design != "marginal" | inference == "calibrated" | edge == "pearson"), ]
for (i in seq_len(nrow(grid))) {
  case <- grid[i, ]
  design <- designs[[case$design]]
  set.seed(7)
  save_case(paste(case, collapse = "-"),
            paste(plain, design[[1]], "--edge", case$edge, "--inference", case$inference,
                  "--group", case$group, "--features g1,g2,g3,g4"),
            analyse(if (case$group == "arm") split(study, study$arm) else list(study),
                    features[1:4], design[[2]], case$edge, case$inference == "calibrated",
                    design[[3]]))
}

# Pairs so close to a line, or so ruled by one sample, that matrix products would cancel.
delicate <- data.frame(x = values[, 1], near = values[, 1] + round(rnorm(n) / 1000, 6),
                       spike = replace(values[, 2], 1, 3000), echo = replace(values[, 5], 1, 2000))
save_data(delicate, "delicate.csv")
save_case("delicate", "edges delicate.csv --transform none",
          analyse(list(delicate), names(delicate), ~ 1, "pearson", TRUE, "none"), 1e-6)

# Features that are mostly zero, with and without a blur, and samples that differ in noise.
floored <- data.frame(age = study$age, pmax(scale(values[, 1:3] + 3 * shared) - 1, 0))
floored$blurred <- floored$g1 + rnorm(n, sd = 0.02)
noisy <- data.frame(age = study$age, scale(values) * rep(c(5, 1), c(4, n - 4)))
for (name in c("floored", "noisy")) {
  table <- round(get(name), 3)
  save_data(cbind(study["arm"], table), paste0(name, ".csv"))
  command <- paste0("edges ", name, ".csv --covariates age --transform none --basis linear")
  of <- function(groups, ...) analyse(groups, names(table)[-1], ..., "pearson", TRUE)
  save_case(name, command, of(list(table), ~ 1))
  save_case(paste0(name, "-adjusted"), paste(command, "--adjust age"), of(list(table), ~ age))
  save_case(paste0(name, "-contrast"), paste(command, "--group arm"),
            of(split(table, study$arm), ~ 1))
}

# The demos, drawn with R's own random numbers.
set.seed(2)
driver <- rnorm(500)
drawn <- cbind(A = 0.8 * driver + rnorm(500, sd = 0.6), B = 0.8 * driver + rnorm(500, sd = 0.6),
               C = driver)
save_case("shared-driver",
          "edges --demo shared-driver --knob seed=2 --knob n=500 --adjust none",
          by_cor_test(drawn)[1:3])
save_case("true-means", "edges --demo shared-driver --mean true --edge covariance",
          data.frame(from = "A", to = "B",
                     estimate = mean((drawn[, 1] - 0.8 * driver) * (drawn[, 2] - 0.8 * driver))))

set.seed(2801)
people <- data.frame(a = rbinom(600, 1, 0.5), z = runif(600, -1, 1))
coefficients <- rbind(seq(5, 7, 0.4), c(1, 0.8, -0.7, 0.5, 0.6, -0.4), c(0.5, -0.5), 0:5 / 10,
                      c(1, 0.4, 0.9, -0.5, 0, 0.6))
assay <- with(people, cbind(1, z, z^2 - 1 / 3, a, a * z)) %*% coefficients
for (a in 0:1) {
  sigma <- diag(6)
  sigma[cbind(c(1, 3, 5), c(2, 4, 6))] <- if (a) c(0.65, -0.35, 0.2) else 0.2
  rows <- people$a == a
  assay[rows, ] <- assay[rows, ] + matrix(rnorm(6 * sum(rows)), ncol = 6) %*% chol(sigma)
}
colnames(assay) <- paste0("F", 1:6)
published <- function(formula) {
  set.seed(2802)
  analyse(split(cbind(people, assay), people$a), colnames(assay), formula, "covariance", FALSE, 5)
}
save_case("case-study-demo", "edges --demo case-study", published(~ z + I(z^2)))
save_case("case-study-example", "edges --example case-study", published(~ z + I(z^2)))
save_case("case-study-intercept", "edges --example case-study --basis intercept", published(~ 1))
