# Turnover between two analyses of the bladder example, from whole correlation matrices. Each line
# of expected/compare.counts has the arguments, and then the edges of each fate.
source("common.R")
source("calibrated.R")

probes <- t(read.csv("../../samples/bladder/expression.csv", row.names = 1))
sheet <- read.csv("../../samples/bladder/samples.csv", row.names = 1)[rownames(probes), ]
sheet$batch <- factor(sheet$batch)
data <- cbind(sheet, probes)

pairs_of <- function(r) {
  at <- which(upper.tri(r), arr.ind = TRUE)
  data.frame(pair = paste(rownames(r)[at[, 1]], colnames(r)[at[, 2]]), estimate = r[at])
}

most_variable <- function(count) {
  colnames(probes)[sort(order(-apply(probes, 2, var))[seq_len(count)])]
}

by_size <- function(least, formula = ~1, features = colnames(probes), method = "pearson") {
  edges <- pairs_of(cor(resid(lm(probes[, features] ~ model.matrix(formula, sheet))),
                        method = method))
  transform(edges, kept = abs(estimate) >= least)
}

by_t_test <- function(formula, rows = TRUE, features = colnames(probes)) {
  fit <- lm(probes[rows, features] ~ model.matrix(formula, sheet)[rows, ])
  edges <- pairs_of(cor(resid(fit)))
  df <- fit$df.residual - 1
  p <- 2 * pt(-abs(edges$estimate) * sqrt(df / (1 - edges$estimate^2)), df)
  cbind(edges, kept = p.adjust(p, "BY") <= 0.05)
}

# corrlens's defaults: held-out residuals and the calibrated test.
by_default <- function(formula, least = NULL) {
  fit <- fit_group(data, colnames(probes), formula, "loo")
  if (!is.null(least)) {
    edges <- pairs_of(cov2cor(crossprod(fit$weighted)))
    return(cbind(edges, kept = abs(edges$estimate) >= least))
  }
  inflation <- noise_inflation(fit$weighted, fit$nu)
  adjusted <- if (fit$terms > 1) c(fit, list(raw = as.matrix(data[colnames(probes)])))
  ties <- lapply(seq_len(ncol(probes)), ties_of, fit$weighted, fit$nu, adjusted)
  edges <- each_pair(colnames(probes), function(j, k) {
    one <- test_cosine(fit$weighted[, j], fit$weighted[, k], fit$nu, inflation, ties[c(j, k)])
    c(one["estimate"], p = 2 * pt(-abs(one[["t"]]), one[["df"]]))
  })
  kept <- p.adjust(edges$p, "BY") <= 0.05
  data.frame(pair = paste(edges$from, edges$to), estimate = edges$estimate, kept = kept)
}

turnover <- function(arguments, pinned, now) {
  both <- merge(pinned, now, by = "pair")
  stays <- both$kept.x & both$kept.y
  flips <- both$estimate.x * both$estimate.y < 0
  paste(arguments, sum(both$kept.x & !both$kept.y), sum(!both$kept.x & both$kept.y),
        sum(stays & flips), sum(stays & !flips), sum(pinned$kept) - sum(both$kept.x),
        sum(now$kept) - sum(both$kept.y), sep = "|")
}

plain <- "--folds none --inference classical"
later <- sheet$batch != "1"
writeLines(c(
  turnover("--pin adjust=diagnosis", by_default(~diagnosis), by_default(~ batch + diagnosis)),
  turnover("--threshold abs:0.7 --pin adjust=diagnosis",
           by_default(~diagnosis, 0.7), by_default(~ batch + diagnosis, 0.7)),
  turnover("--adjust batch --threshold abs:0.7 --pin adjust=none",
           by_default(~1, 0.7), by_default(~batch, 0.7)),
  turnover(paste(plain, "--threshold abs:0.3 --pin adjust=none"),
           by_size(0.3), by_size(0.3, ~ batch + diagnosis)),
  turnover("--adjust none --threshold abs:0.6 --pin threshold=abs:0.8", by_size(0.8), by_size(0.6)),
  turnover("--adjust none --threshold abs:0.6 --pin edge=spearman --pin top-variance=130",
           by_size(0.6, features = most_variable(130), method = "spearman"), by_size(0.6)),
  turnover(paste(plain, "--adjust diagnosis --where batch=2,3,4,5",
                 "--features @probes --pin where=none --pin features="),
           by_t_test(~diagnosis), by_t_test(~diagnosis, later, colnames(probes)[seq(1, 200, 3)]))
), "expected/compare.counts")
