# The case study's simulation in base R, for simulation.R and for the benchmark.

noise_covariance <- function(group) {
  sigma <- diag(6)
  within <- if (group == 0) c(0.2, 0.2, 0.2) else c(0.65, -0.35, 0.2)
  sigma[cbind(c(1, 3, 5), c(2, 4, 6))] <- sigma[cbind(c(2, 4, 6), c(1, 3, 5))] <- within
  sigma
}

draw_study <- function(n, seed) {
  set.seed(seed)
  a <- rbinom(n, 1, 0.5)
  z <- runif(n, -1, 1)
  y <- cbind(1, z, z^2 - 1 / 3, a, a * z) %*%
    rbind(c(5, 5.4, 5.8, 6.2, 6.6, 7), c(1, 0.8, -0.7, 0.5, 0.6, -0.4), rep(c(0.5, -0.5), 3),
          seq(0, 0.5, 0.1), c(1, 0.4, 0.9, -0.5, 0, 0.6))
  for (group in 0:1) {
    noise <- matrix(rnorm(6 * sum(a == group)), ncol = 6) %*% chol(noise_covariance(group))
    y[a == group, ] <- y[a == group, ] + noise
  }
  list(y = y, a = a, z = z)
}

pairs <- t(combn(6, 2))
truth <- (noise_covariance(1) - noise_covariance(0))[pairs]
sentinel <- 2 # F1 with F3

held_out_products <- function(y, x) {
  fold <- sample(rep_len(1:5, nrow(y)))
  residual <- y
  for (k in 1:5) {
    out <- fold == k
    beta <- qr.coef(qr(x[!out, , drop = FALSE]), y[!out, ])
    residual[out, ] <- y[out, , drop = FALSE] - x[out, , drop = FALSE] %*% beta
  }
  residual[, pairs[, 1]] * residual[, pairs[, 2]]
}

estimate_edges <- function(study, basis, seed) {
  set.seed(seed)
  x <- outer(study$z, if (basis == "quadratic") 0:2 else 0, `^`)
  products <- lapply(0:1, function(group) {
    held_out_products(study$y[study$a == group, ], x[study$a == group, , drop = FALSE])
  })
  estimate <- colMeans(products[[2]]) - colMeans(products[[1]])
  se <- sqrt(rowSums(sapply(products, function(each) apply(each, 2, var) / nrow(each))))
  p <- 2 * pnorm(-abs(estimate / se))
  data.frame(from = paste0("F", pairs[, 1]), to = paste0("F", pairs[, 2]), truth, estimate, se,
             lower = estimate - qnorm(0.975) * se, upper = estimate + qnorm(0.975) * se, p,
             p_adjusted = p.adjust(p, "BY"), kept = as.integer(p.adjust(p, "BY") <= 0.05))
}

# A list with each attempt's place in the experiment, and its table of edges.
simulate_case_study <- function(sizes, replicates, seed) {
  attempts <- list()
  for (b in seq_len(replicates)) {
    for (n in sizes) {
      study <- draw_study(n, seed + 10000 * n + b)
      for (variant in c("quadratic", "intercept")) {
        attempts[[length(attempts) + 1]] <- list(n = n, variant = variant, replicate = b,
                                                 edges = estimate_edges(study, variant, seed + b))
      }
    }
  }
  attempts
}

judge <- function(edges) {
  kept <- edges$kept == 1
  c(bias = edges$estimate[sentinel] - truth[sentinel],
    coverage = mean(edges$lower <= truth & truth <= edges$upper),
    fdr = sum(kept & truth == 0) / max(sum(kept), 1), power = mean(kept[truth != 0]))
}

summarise_attempts <- function(attempts) {
  place <- sapply(attempts, function(attempt) paste(attempt$n, attempt$variant))
  rows <- lapply(unique(place), function(one) {
    own <- attempts[place == one]
    metrics <- sapply(own, function(attempt) judge(attempt$edges))
    means <- rowMeans(metrics)
    mcse <- apply(metrics, 1, sd) / sqrt(length(own))
    data.frame(n = own[[1]]$n, variant = own[[1]]$variant, attempted = length(own), failures = 0,
               bias = means[["bias"]], bias_mcse = mcse[["bias"]], coverage = means[["coverage"]],
               coverage_mcse = mcse[["coverage"]], fdr = means[["fdr"]], fdr_mcse = mcse[["fdr"]],
               power = means[["power"]])
  })
  do.call(rbind, rows)
}
