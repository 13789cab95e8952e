# The other measures, pairwise deletion, components, soft powers and nodes, from their peers.
# Needs the packages WGCNA and energy, and the data that edges.R writes.
source("common.R")
source("calibrated.R")

by_rank_test <- function(method) {
  function(x, y) {
    test <- cor.test(x, y, method = method, exact = FALSE)
    c(estimate = test$estimate[[1]], p = test$p.value)
  }
}

bin <- function(x, bins) floor((rank(x) - 0.5) * bins / length(x))

by_table <- function(x, y, bins = max(2, floor(length(x)^(1 / 3) + 1e-9)), williams = FALSE) {
  counts <- table(bin(x, bins), bin(y, bins))
  n <- sum(counts)
  expected <- outer(rowSums(counts), colSums(counts)) / n
  g <- 2 * sum((counts * log(counts / expected))[counts > 0])
  df <- prod(dim(counts) - 1)
  q <- 1 + williams * (sum(n / rowSums(counts)) - 1) * (sum(n / colSums(counts)) - 1) / (6 * n * df)
  statistic <- g / q
  if (williams && min(dim(counts)) == 2) {
    fullest <- c(max(rowSums(counts)), max(colSums(counts)))
    statistic <- max(sqrt(statistic) - 0.5 / sqrt(prod(fullest, n - fullest) / n^2 / (n - 1)), 0)^2
  }
  c(estimate = g / (2 * n), statistic = statistic, p = pchisq(statistic, df, lower.tail = FALSE))
}

peers <- list(
  spearman = by_rank_test("spearman"),
  kendall = by_rank_test("kendall"),
  bicor = function(x, y) {
    test <- suppressWarnings(WGCNA::bicorAndPvalue(x, y))
    c(estimate = test$bicor[[1]], p = test$p[[1]])
  },
  dcor = function(x, y) {
    statistic <- length(x) * energy::bcdcor(x, y)[[1]] + 1
    c(estimate = energy::dcor(x, y), statistic = statistic,
      p = pchisq(statistic, 1, lower.tail = FALSE))
  },
  mi = by_table
)

# Each pair on the samples that have both.
by_peer <- function(values, peer) {
  each_pair(colnames(values), function(j, k) {
    both <- complete.cases(values[, c(j, k)])
    c(peer(values[both, j], values[both, k]), n = sum(both))
  })
}

tied_data <- function(n) {
  shared <- rnorm(n)
  cbind(smooth = round(shared + rnorm(n), 3), scale = pmin(pmax(round(shared + rnorm(n)), -2), 2),
        zeros = pmax(round(shared + rnorm(n) - 1, 1), 0), curved = round(shared^2 + rnorm(n), 1),
        skewed = round(exp(rnorm(n)), 2))
}

set.seed(21)
expression <- t(read.csv("../../samples/leukaemia/expression.csv", row.names = 1))
datasets <- list(ties = tied_data(70), tall = tied_data(2300)[, 1:4],
                 wide = matrix(round(rnorm(8 * 11), 2), 8, dimnames = list(NULL, letters[1:11])),
                 probes = expression[, 1:9])
gaps <- datasets$ties
gaps[cbind(sample(70, 25), sample(3, 25, TRUE))] <- NA
datasets$pairwise <- gaps
for (name in names(datasets)) {
  source <- paste0(name, ".csv")
  if (name == "probes") {
    source <- paste("../../../samples/leukaemia/expression.csv --features",
                    paste(colnames(datasets$probes), collapse = ","))
  } else {
    save_data(datasets[[name]], source)
  }
  for (edge in names(peers)) {
    save_case(paste(edge, name, sep = "-"),
              paste("edges", source, "--missing pairwise --inference classical --edge", edge),
              with_threshold(by_peer(datasets[[name]], peers[[edge]])), 1e-7)
  }
}

save_case("pearson-pairwise", "edges pairwise.csv --missing pairwise --inference classical",
          with_threshold(by_peer(gaps, function(x, y) {
            test <- cor.test(x, y)
            c(estimate = test$estimate[[1]], lower = test$conf.int[1],
              statistic = test$statistic[[1]], p = test$p.value)
          })))
save_case("covariance-pairwise", "edges pairwise.csv --missing pairwise --edge covariance",
          by_peer(gaps, function(x, y) {
            m <- length(x)
            weigh <- function(v) (v - mean(v)) * sqrt(m / (m - 1))
            c(estimate = cov(x, y), test_covariance(covariance(weigh(x), weigh(y), m - 1))[-1])
          }))
save_case("mi-calibrated", "edges ties.csv --edge mi --bins 3",
          by_peer(datasets$ties, function(x, y) by_table(x, y, 3, TRUE)))
save_case("dcor-calibrated", "edges ties.csv --edge dcor --transform none",
          by_peer(datasets$ties, function(x, y) {
            cubes <- function(v) sum((v - mean(v))^3) / sum((v - mean(v))^2)^1.5
            b <- sqrt(length(x)) * abs(cubes(x) * cubes(y)) / 2
            z <- sqrt(max(peers$dcor(x, y)[["statistic"]], 0))
            c(p = pchisq(2 * (b * z - log1p(b * z)) / b^2, 1, lower.tail = FALSE))
          }), 1e-7)
save_case("bicor-calibrated", "edges ties.csv --edge bicor",
          by_peer(datasets$ties, peers$bicor)[1:3])

# Adjusted measures, and contrasts.
study <- read.csv("data/study.csv")
values <- as.matrix(study[paste0("g", 1:6)])
remove <- function(values) resid(lm(values ~ age + site, study))
plain <- "edges study.csv --covariates age,batch --inference classical"
adjusted <- paste(plain, "--adjust age,site --folds none --edge")
save_case("spearman-adjusted", paste(adjusted, "spearman"),
          by_peer(remove(apply(remove(values), 2, rank)), function(x, y) c(estimate = cor(x, y))))
for (edge in names(peers)[-1]) {
  save_case(paste0(edge, "-adjusted"), paste(adjusted, edge),
            by_peer(remove(values), peers[[edge]])[1:3])
}
variances <- list(spearman = function(n) 1.06 / (n - 3), kendall = function(n) 0.437 / (n - 4),
                  bicor = function(n) 1 / (n - 3))
for (edge in names(peers)) {
  arms <- lapply(split(as.data.frame(values), study$arm), by_peer, peers[[edge]])
  each <- sapply(arms, `[[`, "estimate")
  table <- data.frame(arms[[1]][1:2], estimate_0 = each[, 1], estimate_1 = each[, 2],
                      estimate = each[, 2] - each[, 1], p = NA)
  if (edge %in% names(variances)) {
    table$estimate <- atanh(each[, 2]) - atanh(each[, 1])
    table$p <- 2 * pnorm(-abs(table$estimate) / sqrt(sum(variances[[edge]](table(study$arm)))))
  }
  save_case(paste0(edge, "-contrast"), paste(plain, "--group arm --edge", edge), table)
}

# Calibrated contrasts, on data with ties. An influence is the derivative of a weighted estimate.
influences <- function(weighted, m) {
  sapply(seq_len(m), function(i) {
    step <- 1e-5 * ((seq_len(m) == i) - 1 / m)
    (weighted(1 / m + step) - weighted(1 / m - step)) / 2e-5
  })
}

signs <- function(v) sign(outer(v, v, "-"))

ranked <- function(values) scale(apply(values, 2, rank), scale = FALSE)

spearman_edge <- function(values, j, k) {
  x <- values[, j]
  y <- values[, k]
  m <- length(x)
  r <- cor(x, y, method = "spearman")
  weighted <- function(w) cov.wt(cbind(signs(x) %*% w, signs(y) %*% w), w, cor = TRUE)$cor[1, 2]
  one <- calibrated_cosine(ranked(values), j, k, m - 1)
  replace(one, "spread",
          max(mean(influences(weighted, m)^2) / (1 - r^2)^2, 1 + r^2 / 2, one[["spread"]]))
}

kendall_edge <- function(values, j, k) {
  x <- values[, j]
  y <- values[, k]
  m <- length(x)
  test <- cor.test(x, y, method = "kendall", exact = FALSE)
  tau <- test$estimate[[1]]
  weighted <- function(w) cosine(signs(x) * sqrt(outer(w, w)), signs(y) * sqrt(outer(w, w)))
  ranks <- ranked(values)
  inflation <- noise_inflation(ranks, m - 1)
  worth <- weakened(tau, near_ties(ranks[, j], m - 2), near_ties(ranks[, k], m - 2))
  variance <- max(mean(influences(weighted, m)^2) / m / (1 - tau^2)^2,
                  inflation * (tau / test$statistic)^2) * (atanh(tau) / atanh(worth))^2
  c(estimate = tau, spread = variance * (m - 4) / 0.437, size = (m - 4) / 0.437, nu = m - 1,
    df = (m - 2) / inflation)
}

biweights <- function(v, centre = median(v), scale = median(abs(v - centre))) {
  u <- (v - centre) / (9 * scale)
  if (scale == 0) v - mean(v) else u * pmax(1 - u^2, 0)^2
}

bicor_edge <- function(values, j, k) {
  x <- values[, j]
  y <- values[, k]
  m <- length(x)
  r <- cosine(biweights(x), biweights(y))
  limits <- function(v) sort(v)[c(1, m) + c(1, -1) * floor((m - 2.5 * sqrt(m)) / 2)]
  move <- function(v, other) {
    scores <- cbind(sapply(limits(v), biweights, v = v),
                    sapply(limits(abs(v - median(v))), biweights, v = v, centre = median(v)))
    max(abs(apply(scores, 2, cosine, biweights(other)) - r))
  }
  jumps <- (m - 3)^2 / (m - 3 + 100) * (move(x, y)^2 + move(y, x)^2) / 2.5^2 / (1 - r^2)^2
  one <- calibrated_cosine(scale(apply(values, 2, biweights), scale = FALSE), j, k, m - 1)
  replace(one, c("estimate", "spread"), c(r, sqrt(one[["spread"]]^2 + jumps^2)))
}

halves <- data.frame(side = rep(c("a", "b"), c(30, 40)), datasets$ties)
save_data(halves, "halves.csv")
calibrated <- list(spearman = spearman_edge, kendall = kendall_edge, bicor = bicor_edge)
for (edge in names(calibrated)) {
  save_case(paste0(edge, "-contrast-calibrated"),
            paste("edges halves.csv --group side --edge", edge),
            each_pair(colnames(datasets$ties), function(j, k) {
              edge_in <- function(half) calibrated[[edge]](as.matrix(half), j, k)
              test_contrast(sapply(split(halves[-1], halves$side), edge_in), TRUE)
            }), 1e-6)
}

# Components come from all features, before the most variable are chosen.
without_components <- function(values, k, top) {
  kept <- values[, sort(order(-apply(values, 2, var))[seq_len(top)])]
  table <- by_peer(resid(lm(kept ~ prcomp(values)$x[, seq_len(k)])),
                   function(x, y) c(estimate = cor(x, y)))
  cbind(table, p = NA, kept = NA)
}
probes <- "../../../samples/leukaemia/expression.csv"
save_case("components-tall", paste(plain, "--adjust pc:2 --folds none"),
          without_components(values, 2, 6))
save_case("components-wide",
          paste("edges", probes,
                "--adjust pc:3 --top-variance 5 --folds none --inference classical"),
          without_components(expression, 3, 5))

# Soft powers and nodes.
bladder <- t(read.csv("../../samples/bladder/expression.csv", row.names = 1))
soft_case <- function(name, arguments, values, type, power) {
  weights <- WGCNA::adjacency(values, type = type, power = power)
  save_case(name, paste("nodes ../../../samples/bladder/expression.csv", arguments),
            data.frame(feature = colnames(values), strength = rowSums(weights) - 1))
}
for (top in c(150, 200)) {
  chosen <- bladder[, sort(order(-apply(bladder, 2, var))[1:top])]
  power <- WGCNA::pickSoftThreshold(chosen, verbose = 0)$powerEstimate
  stopifnot(power > 1)
  soft_case(paste0("soft-auto-", top), paste("--threshold soft:auto --top-variance", top), chosen,
            "unsigned", power)
}
soft_case("soft-signed", "--threshold soft:12 --signed", bladder, "signed", 12)
save_case("soft-weights", paste(plain, "--threshold soft:2.5"),
          by_peer(values, function(x, y) c(weight = abs(cor(x, y))^2.5, kept = NA)))
linked <- abs(cor(expression)) >= 0.7
reach <- linked
for (step in 1:8) reach <- reach %*% reach > 0
first <- apply(reach, 1, which.max)
save_case("nodes", paste("nodes", probes, "--threshold abs:0.7"),
          data.frame(feature = colnames(expression), degree = rowSums(linked) - 1,
                     strength = round(rowSums(abs(cor(expression)) * linked) - 1, 12),
                     component = match(first, unique(first))))
