# Normalising transforms and --missing, against edgeR and the definitions.
source("common.R")
set.seed(7)

correlations <- function(values, use = "everything") {
  r <- cor(values, use = use)
  each_pair(colnames(values), function(j, k) c(estimate = r[j, k]))
}

scores <- function(x) qnorm((rank(x) - 0.5) / length(x))

save_samples <- function(values, name) {
  save_data(data.frame(sample = sprintf("s%02d", seq_len(nrow(values))), values), name)
}

# RNA-seq: 120 genes, of which the first takes many of the reads and the last is never seen.
n <- 14
means <- exp(rnorm(120, 5, 1.5))
means[c(1:6, 120)] <- c(30000, 900, 400, 150, 60, 30, 0)
depth <- exp(rnorm(n, 0, 0.4))
counts <- sapply(means, function(m) rnbinom(n, mu = m * depth, size = 6))
colnames(counts) <- sprintf("g%03d", seq_along(means))
save_samples(counts, "genes.csv")
logged <- t(edgeR::cpm(edgeR::calcNormFactors(edgeR::DGEList(t(counts))), log = TRUE))[, 1:6]
six <- "edges genes.csv --samples-in rows --features g001,g002,g003,g004,g005,g006"
save_case("transform-auto-counts", six, correlations(logged))
spread <- cov(logged)
save_case("transform-tmm-covariance", paste(six, "--transform tmm --edge covariance"),
          each_pair(colnames(logged), function(j, k) c(estimate = spread[j, k])))
save_case("transform-list", paste(six, "--transform tmm,rank-normal"),
          correlations(apply(logged, 2, scores)))
save_case("transform-classical", paste(six, "--inference classical"), correlations(counts[, 1:6]))

# A microbiome: the last taxon is in too few samples to keep.
n <- 24
taxa <- t(replicate(n, rmultinom(1, sample(500:5000, 1), exp(rnorm(12, 0:11 / -2, 1.2)))[, 1]))
taxa[-(1:3), 12] <- 0
colnames(taxa) <- sprintf("t%02d", 1:12)
save_samples(taxa, "taxa.csv")
logs <- log(taxa[, colMeans(taxa > 0) >= 0.25] + 0.5)
save_case("transform-clr", "edges taxa.csv --samples-in rows --transform clr",
          correlations(logs - rowMeans(logs)))
slopes <- coef(lm(logs ~ rowMeans(logs)))[2, ]
common <- colMeans(taxa[, colnames(logs)] == 0) <= 0.1
stopifnot(any(common), !all(common))
slopes[common] <- mean(slopes[common])
save_case("transform-auto-sparse", "edges taxa.csv --samples-in rows",
          correlations(logs - outer(rowMeans(logs), slopes)))

# Metabolites at different dilutions, and the same with the lowest values missing.
amounts <- signif(exp(matrix(rnorm(n * 7, 3, 0.4), n) + rnorm(n, 0, 0.5)), 5)
colnames(amounts) <- sprintf("m%d", 1:7)
save_samples(amounts, "amounts.csv")
dilution <- apply(sweep(amounts, 2, apply(amounts, 2, median), "/"), 1, median)
save_case("transform-pqn", "edges amounts.csv --transform pqn,log2",
          correlations(log2(amounts / dilution)))
amounts[amounts < 11] <- NA
amounts[-(1:8), 7] <- NA
save_samples(amounts, "amounts-low.csv")
filled <- apply(amounts[, 1:6], 2, function(x) replace(x, is.na(x), min(x, na.rm = TRUE) / 2))
save_case("missing-half-minimum", "edges amounts-low.csv --transform log2 --missing half-minimum",
          correlations(log2(filled)))
save_case("missing-auto", "edges amounts-low.csv --transform log2",
          correlations(log2(amounts[, 1:6]), "pairwise.complete.obs"))
