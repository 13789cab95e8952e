# The calibrated formulas that edges.R and measures.R share, as corrlens-methods(7) states them. One
# group's edge is a vector: its estimate, its variance as spread / size, and the group's nu.

cosine <- function(x, y) sum(x * y) / sqrt(sum(x^2) * sum(y^2))

# The jackknife variance of a correlation, relative to normal data's. For centred values the
# leave-one-out formula equals cor(x[-i], y[-i]), as the check below confirms.
jackknife <- function(x, y, nu = length(x) - 1) {
  m <- length(x)
  stretch <- m / (m - 1)
  without <- (sum(x * y) - stretch * x * y) /
    sqrt((sum(x^2) - stretch * x^2) * (sum(y^2) - stretch * y^2))
  if (abs(mean(x)) + abs(mean(y)) < 1e-12) {
    stopifnot(all.equal(unname(without), sapply(seq_len(m), function(i) cor(x[-i], y[-i]))))
  }
  k <- (m - 3) * (m - 1) * mean((without - mean(without))^2) / (1 - cosine(x, y)^2)^2
  k + min(6 * (1 - nu / (m - 1)), 0.5) * max(k - 1, 0)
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
  spread <- pmax(both["spread", ], 0.9 * is_correlation)
  variance <- sum(spread / both["size", ])
  df <- Inf
  if (calibrated) {
    shares <- sum(1 / both["size", ])
    variance <- max(variance, weighted.mean(spread, nu) * shares, is_correlation * shares)
    variance <- variance + is_correlation * 2.7 / sum(nu)^(1 / 3) * max(variance - 1.2 * shares, 0)
    df <- sum(1 / nu)^2 / sum(1 / (nu^2 * (nu - 1)))
  }
  each <- unname(both["estimate", ])
  c(summarise(diff(scale(each)), sqrt(variance), df), estimate_0 = each[1], estimate_1 = each[2],
    difference = diff(each))
}
