# The calibrated formulas that edges.R and measures.R share, as corrlens-methods(7) states them. One
# group's edge is a vector: its estimate, its variance as spread / size, and the group's nu.

cosine <- function(x, y) sum(x * y) / sqrt(sum(x^2) * sum(y^2))

# The jackknife variance of a correlation, relative to normal data's. For centred values the
# leave-one-out formula equals cor(x[-i], y[-i]), as the check below confirms.
jackknife <- function(x, y) {
  m <- length(x)
  stretch <- m / (m - 1)
  without <- (sum(x * y) - stretch * x * y) /
    sqrt((sum(x^2) - stretch * x^2) * (sum(y^2) - stretch * y^2))
  if (abs(mean(x)) + abs(mean(y)) < 1e-12) {
    stopifnot(all.equal(unname(without), sapply(seq_len(m), function(i) cor(x[-i], y[-i]))))
  }
  (m - 3) * (m - 1) * mean((without - mean(without))^2) / (1 - cosine(x, y)^2)^2
}

# How much more correlations vary because the samples, which are the rows, differ in noise.
noise_inflation <- function(scores, nu) {
  if (ncol(scores) < 3) return(1)
  m <- nrow(scores)
  scores[is.na(scores)] <- 0
  unit <- apply(scores, 2, function(x) x / sqrt(sum(x^2)))
  pairs <- upper.tri(diag(ncol(unit)))
  shared <- max(mean(crossprod(unit)[pairs]^2) - 1 / nu, 0)
  fourth <- crossprod(unit^2)
  each <- (rowSums(fourth) - diag(fourth)) / (ncol(unit) - 1)
  inflation <- m * sort(each)[(ncol(unit) + 1) %/% 2] / (1 + 2 * shared)
  if (inflation - 1 > 4 * sqrt((1 / sum(pairs) + shared^2) / m)) inflation else 1
}

# The groupings of x into levels that count as near ties. `total` is the residuals' sum of squares.
near_ties <- function(x, df, total = sum(x^2)) {
  bin <- floor((x - min(x)) / diff(range(x)) * 63 + 0.5)
  left <- function(cuts) sum((x - ave(x, findInterval(bin, cuts)))^2)
  cuts <- NULL
  found <- cbind(chance = 0, within = 1)
  for (splits in seq_len(min(8, length(unique(bin)) - 1))) {
    free <- setdiff(sort(unique(bin))[-1], cuts)
    each <- sapply(free, function(cut) left(sort(c(cuts, cut))))
    cuts <- sort(c(cuts, free[which.min(signif(each, 9))]))
    h <- lfactorial(length(x)) - sum(lfactorial(table(findInterval(bin, cuts))))
    within <- if (left(cuts) > 1e-12 * left(NULL)) left(cuts) / total else .Machine$double.xmin
    if ((-df / 2 * log(within) - h) * max(1 - splits / df, 0) > splits * log(length(x))) {
      p <- 2 * exp(-h)
      chance <- (max(pi * df * (1 - p^(2 / df)) / 2, 1) * p^2)^(1 / df)
      found <- rbind(found, c(chance, within))
    }
  }
  found
}

# What r is worth, given two features' near ties.
weakened <- function(r, ties_x, ties_y) {
  allowed <- function(ties) max(1 - r^2, ties[, 1] * pmin((1 - r^2) / ties[, 2], 1))
  sqrt(1 - sqrt(allowed(ties_x) * allowed(ties_y)))
}

# The near ties of column f of `scores`. `fit` is given if they were adjusted.
ties_of <- function(f, scores, nu, fit = NULL) {
  rbind(near_ties(scores[, f], nu - 1),
        if (!is.null(fit)) near_ties(fit$raw[, f], nu - 1, sum(fit$plain[, f]^2)))
}

calibrated_cosine <- function(scores, j, k, nu, fit = NULL) {
  test_cosine(scores[, j], scores[, k], nu, noise_inflation(scores, nu),
              lapply(c(j, k), ties_of, scores, nu, fit))
}

test_cosine <- function(x, y, nu, inflation, ties) {
  r <- cosine(x, y)
  worth <- weakened(r, ties[[1]], ties[[2]])
  spread <- max(jackknife(x, y), inflation, (atanh(r) / atanh(worth))^2)
  t <- sqrt(nu - 1) * min(abs(r) / sqrt((1 - r^2) * spread), worth / sqrt(1 - worth^2))
  c(estimate = r, spread = spread, size = nu - 2, nu = nu, df = max((nu - 1) / inflation, 1),
    t = sign(r) * t)
}

# Of weighted residuals.
covariance <- function(x, y, nu) {
  centred <- x * y - mean(x * y)
  excess <- function(v) max(mean(v^4) / mean(v^2)^2 - 3, 0)
  least <- mean(x^2) * mean(y^2) * (0.9 + abs(cosine(x, y)) * sqrt(excess(x) * excess(y)))
  c(estimate = mean(x * y), spread = max(mean(centred^2) * nu / (nu - 2), least), size = nu,
    nu = nu, skewness = sum(centred^3) / sum(centred^2)^1.5)
}

test_covariance <- function(one) {
  df <- one[["nu"]] - 1
  result <- summarise(one[["estimate"]], sqrt(one[["spread"]] / one[["size"]]), df)
  g <- one[["skewness"]]
  end <- if (g > 0) "upper" else "lower"
  result[end] <- result[end] + result["se"] * g * (1 + 12 * abs(g)) * (2 * qt(0.975, df)^2 + 1) / 6
  result
}

# `both` has a column for each group.
test_contrast <- function(both, is_correlation, calibrated = TRUE) {
  scale <- if (is_correlation) atanh else identity
  nu <- both["nu", ]
  spread <- both["spread", ]
  shares <- sum(1 / both["size", ])
  variance <- sum(spread / both["size", ])
  df <- Inf
  if (calibrated && is_correlation) {
    variance <- max(spread, 1) * shares
    df <- sum(both["df", ])
  } else if (calibrated) {
    variance <- max(variance, weighted.mean(spread, nu) * shares)
    df <- sum(1 / nu)^2 / sum(1 / (nu^2 * (nu - 1)))
  }
  each <- unname(both["estimate", ])
  c(summarise(diff(scale(each)), sqrt(variance), df), estimate_0 = each[1], estimate_1 = each[2],
    difference = diff(each))
}
