# LIONESS by brute force: the whole network is computed again without each sample.
source("common.R")

study <- read.csv("data/study.csv")
genes <- paste0("g", 1:6)
base <- "--features g1,g2,g3,g4,g5,g6"

without <- function(x, i, measure) suppressWarnings(measure(x[-i, ]))
pseudo <- function(x, i, measure) nrow(x) * measure(x) - (nrow(x) - 1) * without(x, i, measure)

one_edge <- function(x, ids, measure, j, k) {
  samples <- seq_len(nrow(x))
  data.frame(from = colnames(x)[j], to = colnames(x)[k], sample = ids,
             pseudo_value = sapply(samples, function(i) pseudo(x, i, measure)[j, k]),
             estimate = measure(x)[j, k],
             without = sapply(samples, function(i) without(x, i, measure)[j, k]))
}

one_sample <- function(x, i, measure) {
  each_pair(colnames(x), function(j, k) {
    c(pseudo_value = pseudo(x, i, measure)[j, k], without = without(x, i, measure)[j, k])
  })
}

strengths <- function(x, ids, measure) {
  sums <- sapply(seq_len(nrow(x)), function(i) {
    sizes <- abs(pseudo(x, i, measure))
    diag(sizes) <- NA
    ifelse(rowSums(!is.na(sizes)) > 0, rowSums(sizes, na.rm = TRUE), NA)
  })
  colnames(sums) <- ids
  data.frame(feature = colnames(x), sums)
}

by_arm <- function(x, step) {
  for (rows in split(seq_len(nrow(x)), study$arm)) x[rows, ] <- step(x[rows, ], study[rows, ])
  x
}

x <- as.matrix(study[genes])
save_case("lioness-edge", paste("lioness study.csv --pair g2,g5 --group arm", base),
          cbind(one_edge(x, study$id, cor, 2, 5), group = study$arm))
save_case("lioness-centred",
          paste("lioness study.csv --edge covariance --group arm --within-groups centre", base),
          strengths(by_arm(x, function(y, own) scale(y, scale = FALSE)), study$id, cov))
save_case("lioness-scaled",
          paste("lioness study.csv --edge covariance --group arm --within-groups scale",
                "--sample s07", base),
          one_sample(by_arm(x, function(y, own) scale(y)), 7, cov))
save_case("lioness-adjusted",
          paste("lioness study.csv --adjust age,site --folds none", base),
          strengths(resid(lm(x ~ age + site, study)), study$id, cor))
held_out <- by_arm(x, function(y, own) {
  residual_maker(model.matrix(~ age, own), seq_len(nrow(y))) %*% y
})
save_case("lioness-held-out",
          paste("lioness study.csv --adjust age --group arm --edge covariance --pair g1,g3", base),
          one_edge(held_out, study$id, cov, 1, 3))
network <- one_sample(x, 12, cor)
save_case("lioness-top", paste("lioness study.csv --sample s12 --show top:4", base),
          head(network[order(-abs(network$pseudo_value)), ], 4))

# Sample 3 dominates a and b, and sample 9 c; e is constant without sample 5.
set.seed(11)
wild <- matrix(round(rnorm(60), 3), 12, dimnames = list(NULL, letters[1:5]))
wild[3, 1:2] <- c(1e8, -1e13)
wild[9, 3] <- 1e5
wild[, 5] <- replace(rep(0.1, 12), 5, 7)
ids <- sprintf("w%02d", 1:12)
save_data(data.frame(id = ids, wild), "outliers.csv")
# The covariance of a and b is 1e20, so the definition's own subtraction leaves about 7 digits.
for (edge in c("pearson", "covariance")) {
  measure <- if (edge == "pearson") cor else cov
  command <- paste("lioness outliers.csv --as-features a,b,c,d,e --edge", edge)
  save_case(paste0("lioness-outliers-", edge), command, strengths(wild, ids, measure),
            tolerance = if (edge == "pearson") 1e-8 else 1e-6)
  save_case(paste0("lioness-outlier-", edge), paste(command, "--sample w03"),
            one_sample(wild, 3, measure))
}
save_case("lioness-lone-value", "lioness outliers.csv --as-features a,b,c,d,e --pair d,e",
          one_edge(wild, ids, cor, 4, 5))
