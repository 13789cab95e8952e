# Partial correlations: by solve(), corpcor, glasso, qgraph, glmnet and huge.
source("common.R")

# A chain of features, each leaning on the one before.
chain <- function(n, p) {
  x <- matrix(rnorm(n * p), n, dimnames = list(NULL, paste0("v", seq_len(p))))
  for (j in 2:p) x[, j] <- x[, j] + (-1)^j * 0.8 * x[, j - 1]
  x
}

saved <- function(x, name) {
  save_data(data.frame(id = paste0("s", seq_len(nrow(x))), x), name)
  list(x = x, arguments = paste(name, "--samples-in rows --transform none"))
}

leukaemia <- function(count) {
  file <- "../../samples/leukaemia/expression.csv"
  x <- t(read.csv(file, row.names = 1, check.names = FALSE))
  list(x = x[, sort(order(-apply(x, 2, var))[seq_len(count)])],
       arguments = paste0("../", file, " --samples-in columns --top-variance ", count))
}

save_edges <- function(name, source, settings, edge, ...) {
  save_case(paste0("partial-", name), paste("edges", source$arguments, "--edge partial", settings),
            each_pair(colnames(source$x), edge), ...)
}

save_plain <- function(name, source) {
  x <- source$x
  partial <- -cov2cor(solve(cor(x)))
  save_edges(name, source, "--penalty none --inference classical", function(j, k) {
    tests <- coef(summary(lm(x[, j] ~ x[, k] + x[, -c(j, k)])))
    c(estimate = partial[j, k], p = tests[2, "Pr(>|t|)"])
  })
}

save_shrinkage <- function(name, source, lambda, ...) {
  partial <- corpcor::pcor.shrink(source$x, ..., verbose = FALSE)
  save_edges(name, source, paste("--penalty shrinkage --lambda", lambda),
             function(j, k) c(estimate = partial[j, k], p = NA))
}

save_lasso <- function(name, source, settings, weights) {
  save_edges(name, source, settings, tolerance = 1e-4, least = 0.1,
             function(j, k) c(estimate = weights[j, k], p = NA, kept = weights[j, k] != 0))
}

lambda_grid <- function(x, count) {
  max(abs(cor(x)[upper.tri(cor(x))])) * 0.01^seq(0, 1, length.out = count)
}

glasso_weights <- function(x, lambda) {
  precision <- glasso::glasso(cor(x), lambda, thr = 1e-12, penalize.diagonal = FALSE)$wi
  -cov2cor(precision + t(precision))
}

# qgraph chooses, and its own graph is only as exact as glasso's default threshold.
glasso_by_ebic <- function(x) {
  path <- suppressWarnings(qgraph::EBICglasso(cor(x), nrow(x), returnAllResults = TRUE,
                                              checkPD = FALSE, verbose = FALSE))
  weights <- glasso_weights(x, path$lambda[which.min(path$ebic)])
  stopifnot(max(abs(weights - path$optnet)[upper.tri(weights)]) < 1e-3)
  weights
}

glasso_by_stars <- function(x, seed) {
  set.seed(seed)
  n <- nrow(x)
  subsamples <- replicate(20, sample(n, floor(if (n > 144) 10 * sqrt(n) else 0.8 * n)), FALSE)
  grid <- lambda_grid(x, 30)
  is_unstable <- function(lambda) {
    graphs <- lapply(subsamples, function(rows) glasso_weights(x[rows, ], lambda) != 0)
    share <- (Reduce(`+`, graphs) / 20)[upper.tri(graphs[[1]])]
    mean(2 * share * (1 - share)) >= 0.05
  }
  glasso_weights(x, grid[max(Position(is_unstable, grid) - 1, 1)])
}

standardised <- function(x) scale(x) * sqrt(nrow(x) / (nrow(x) - 1))

# Column j holds the coefficients of feature j's lasso.
nodewise_coefficients <- function(x, lambda) {
  z <- standardised(x)
  sapply(seq_len(ncol(z)), function(j) {
    fit <- glmnet::glmnet(z[, -j], z[, j], lambda = lambda, thresh = 1e-20, maxit = 1e7)
    append(as.vector(fit$beta), 0, j - 1)
  })
}

nodewise_weights <- function(x, lambda, rule = "or") {
  beta <- nodewise_coefficients(x, lambda)
  sigma <- sqrt(1 - colSums(beta * cor(x)))
  each <- beta * outer(sigma, 1 / sigma)
  selected <- if (rule == "or") beta != 0 | t(beta != 0) else beta != 0 & t(beta != 0)
  pmin(pmax(selected * (each + t(each)) / 2, -1), 1)
}

nodewise_by_ebic <- function(x) {
  n <- nrow(x)
  z <- standardised(x)
  grid <- lambda_grid(x, 100)
  ebic <- sapply(grid, function(lambda) {
    beta <- nodewise_coefficients(x, lambda)
    terms <- colSums(abs(beta) > 1e-12)
    if (ncol(x) >= n && mean(terms) > (n - 1) / 2) return(NA)
    sum(n * log(colMeans((z - z %*% beta)^2)) + terms * (log(n) + log(ncol(x) - 1)))
  })
  nodewise_weights(x, grid[which.min(ebic)])
}

# huge's variability is twice the instability, so its 0.1 is our 0.05.
nodewise_by_stars <- function(x, seed) {
  path <- huge::huge(x, lambda_grid(x, 30), method = "mb", verbose = FALSE)
  set.seed(seed)
  chosen <- huge::huge.select(path, "stars", stars.thresh = 0.1, verbose = FALSE)
  weights <- nodewise_weights(x, chosen$opt.lambda)
  stopifnot(all((weights != 0) == (as.matrix(chosen$refit) != 0)))
  weights
}

set.seed(31)
sources <- list(tied = saved(pmax(round(chain(160, 9)), 0) / 2, "tied-chain.csv"),
                wide = saved(round(chain(10, 20), 3), "wide-chain.csv"),
                leukaemia = leukaemia(20))

for (name in names(sources)) {
  source <- sources[[name]]
  x <- source$x
  if (nrow(x) > ncol(x)) save_plain(paste0("none-", name), source)
  save_shrinkage(paste0("shrinkage-", name), source, "auto")
  save_lasso(paste0("glasso-", name), source, "--penalty glasso --lambda 0.1",
             glasso_weights(x, 0.1))
  save_lasso(paste0("nodewise-", name), source, "--penalty nodewise --lambda 0.15",
             nodewise_weights(x, 0.15))
}

with(sources, {
  save_shrinkage("shrinkage-given", wide, 0.05, 0.05)
  save_lasso("glasso-ebic-tied", tied, "--penalty glasso --lambda auto", glasso_by_ebic(tied$x))
  save_lasso("glasso-ebic-leukaemia", leukaemia, "--penalty glasso --lambda ebic",
             glasso_by_ebic(leukaemia$x))
  save_lasso("glasso-stars", leukaemia, "--penalty glasso --lambda stars --seed 7",
             glasso_by_stars(leukaemia$x, 7))
  save_lasso("nodewise-and", wide, "--penalty nodewise --lambda 0.15 --rule and",
             nodewise_weights(wide$x, 0.15, "and"))
  save_lasso("nodewise-ebic", leukaemia, "--penalty nodewise --lambda auto",
             nodewise_by_ebic(leukaemia$x))
  save_lasso("nodewise-stars", tied, "--penalty nodewise --lambda stars --seed 7",
             nodewise_by_stars(tied$x, 7))
})
