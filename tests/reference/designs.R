# Three groups, pooled levels, a slope and the pooled population. Run after edges.R.
source("common.R")
study <- read.csv("data/study.csv")
genes <- paste0("g", 1:6)

correlations <- function(groups, j, k) {
  vapply(groups, function(d) cor(d[[genes[j]]], d[[genes[k]]]), 0)
}
numbered <- function(r) setNames(r, paste0("estimate_", seq_along(r) - 1))

# Q is the residual sum of squares of the weighted mean.
sites <- split(study, study$site)
save_case("three-groups", "edges study.csv --group site --inference classical",
          with_threshold(each_pair(genes, function(j, k) {
            r <- correlations(sites, j, k)
            q <- deviance(lm(atanh(r) ~ 1, weights = vapply(sites, nrow, 0) - 3))
            c(estimate = diff(range(atanh(r))), statistic = q,
              p = pchisq(q, 2, lower.tail = FALSE), numbered(r))
          })))

halves <- split(study, study$site == "south")
for (levels in c("rest,south", "north+west,south")) {
  save_case(paste0("pooled-", sub("[,+].*", "", levels)),
            paste0("edges study.csv --inference classical --group site=", levels),
            each_pair(genes, function(j, k) {
              r <- correlations(halves, j, k)
              c(estimate = unname(diff(atanh(r))), numbered(r))
            }))
}

# 70 samples make three bands, in each of which age is removed by a line.
place <- rank(study$age, ties.method = "max")
bands <- split(study, cut(place, c(0, 23, 46, 70)))
n <- vapply(bands, nrow, 0)
age <- vapply(bands, function(d) mean(d$age), 0)
left <- lapply(bands, function(d) as.data.frame(resid(lm(as.matrix(d[genes]) ~ d$age))))
slope_of <- function(z) unname(coef(lm(z ~ age, weights = n))[2])
se <- sqrt(sum(apply(diag(3), 1, slope_of)^2 / (n - 4)))
save_case("slope", "edges study.csv --along age --inference classical --folds none",
          each_pair(genes, function(j, k) {
            r <- correlations(left, j, k)
            slope <- slope_of(atanh(r))
            c(estimate = slope, se = se, p = 2 * pnorm(-abs(slope) / se), numbered(r))
          }))

# Entropy balancing of the mean and square of age, by Newton's method.
terms <- scale(poly(study$age, 2))
balanced <- function(x) {
  weights <- rep(1 / nrow(x), nrow(x))
  for (step in 1:50) {
    moments <- cov.wt(x, weights, method = "ML")
    weights <- proportions(weights * exp(-drop(x %*% solve(moments$cov, moments$center))))
  }
  weights
}
covariances <- lapply(split(seq_len(nrow(study)), study$arm), function(rows) {
  e <- resid(lm(as.matrix(study[rows, genes]) ~ study$age[rows]))
  crossprod(e, e * balanced(terms[rows, ]))
})
save_case("pooled-population",
          paste("edges study.csv --edge covariance --group arm=drug,placebo --adjust age",
                "--population pooled --inference classical --folds none"),
          each_pair(genes, function(j, k) {
            own <- c(covariances$drug[j, k], covariances$placebo[j, k])
            c(estimate = diff(own), numbered(own))
          }), tolerance = 1e-6)
