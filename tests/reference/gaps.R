# Pairwise deletion under an adjustment, components with gaps, and edges within people.
source("common.R")
set.seed(13)
features <- paste0("g", 1:6)
study <- read.csv("data/study.csv")
for (name in features[-1]) study[sample(nrow(study), 4), name] <- NA
save_data(study, "study-gaps.csv")
given <- "edges study-gaps.csv --covariates age,batch --transform none --missing pairwise"

# Each feature's weighted residuals from a fit to the samples that have it.
own_residuals <- function(table) {
  sapply(features, function(name) {
    fit <- lm(table[[name]] ~ age + site, table, na.action = na.exclude)
    m <- nobs(fit)
    residuals(fit) / sqrt(1 - hatvalues(fit)) * sqrt((m - 1) / m)
  })
}
shared_edge <- function(values, measure) {
  function(j, k) {
    c(estimate = measure(values[, j], values[, k], use = "pairwise"),
      n = sum(complete.cases(values[, c(j, k)])))
  }
}
adjusted <- paste(given, "--basis linear --adjust age,site")
save_case("gaps-adjusted", adjusted, each_pair(features, shared_edge(own_residuals(study), cor)))
save_case("gaps-adjusted-covariance", paste(adjusted, "--edge covariance"),
          each_pair(features, shared_edge(own_residuals(study), cov)))

arms <- lapply(split(study, study$arm), own_residuals)
save_case("gaps-adjusted-contrast", paste(adjusted, "--group arm"),
          each_pair(features, function(j, k) {
            r <- sapply(arms, function(values) cor(values[, j], values[, k], use = "pairwise"))
            c(estimate = unname(diff(atanh(r))))
          }))

# Spearman's correlation is that of the two features alone, on the samples that have both.
save_case("gaps-adjusted-spearman",
          paste(adjusted, "--edge spearman --inference classical --folds none"),
          each_pair(features, function(j, k) {
            both <- study[complete.cases(study[features[c(j, k)]]), ]
            left <- function(y) residuals(lm(y ~ age + site, both))
            scores <- sapply(both[features[c(j, k)]], function(y) left(rank(left(y))))
            c(estimate = cor(scores)[1, 2], n = nrow(both))
          }))

# The first component of the values, with the gaps filled from it until nothing moves.
values <- as.matrix(study[features])
gaps <- is.na(values)
filled <- ifelse(gaps, colMeans(values, na.rm = TRUE)[col(values)], values)
for (round in 1:500) {
  score <- prcomp(filled)$x[, 1]
  filled[gaps] <- fitted(lm(filled ~ score))[gaps]
}
left <- apply(values, 2, function(y) residuals(lm(y ~ score, na.action = na.exclude)))
save_case("gaps-component",
          paste(given, "--basis linear --adjust pc:1 --inference classical --folds none"),
          each_pair(features, shared_edge(left, cor)), tolerance = 1e-3, least = 1)

# The repeated-measures correlation (Bland and Altman 1995), from its analysis of covariance.
visits <- data.frame(id = paste0("v", 1:48), subject = rep(sprintf("p%02d", 1:12), each = 4))
level <- rep(rnorm(12, sd = 3), each = 4)
change <- rnorm(48)
visits$x <- round(level + change, 2)
visits$y <- round(change - level + rnorm(48), 2)
save_data(visits, "within-visits.csv")
within_edge <- function(table) {
  test <- summary(lm(y ~ subject + x, table))
  t <- test$coefficients["x", "t value"]
  data.frame(from = "x", to = "y", estimate = t / sqrt(t^2 + test$df[2]),
             p = test$coefficients["x", "Pr(>|t|)"])
}
within <- "edges within-visits.csv --transform none --adjust subject"
save_case("within-person", within, within_edge(visits)[1:3])
save_case("within-person-classical", paste(within, "--inference classical --folds none"),
          within_edge(visits))
