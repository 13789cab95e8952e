# Rscript modules.R PROGRAM [LIVER TRAITS]: corrlens's modules beside those of WGCNA's
# blockwiseModules with its defaults (r-cran-wgcna, r-bioc-all). It takes about five minutes.
#
# LIVER and TRAITS are LiverMale3600.csv and ClinicalTraits.csv of the WGCNA tutorials.
suppressMessages(library(WGCNA))
arguments <- commandArgs(TRUE)

# Each takes samples × features, and gives each feature's module, with 0 for none.
ours <- function(x) {
  file <- tempfile(fileext = ".csv")
  write.csv(data.frame(feature = paste0("f", seq_len(ncol(x))), t(x)), file, row.names = FALSE)
  lines <- system2(arguments[1], c("modules", file, "--samples-in columns"), TRUE, FALSE)
  found <- read.delim(text = lines)
  modules <- found$module[match(paste0("f", seq_len(ncol(x))), found$feature)]
  replace(modules, is.na(modules), 0)
}
theirs <- function(x) {
  capture.output(found <- blockwiseModules(x, numericLabels = TRUE))
  found$colors
}
both <- function(score) c(corrlens = score(ours), WGCNA = score(theirs))

# Hubert and Arabie (1985), with "no module" as one class.
adjusted_rand <- function(a, b) {
  pairs <- function(counts) sum(choose(counts, 2))
  chance <- pairs(table(a)) * pairs(table(b)) / pairs(length(a))
  (pairs(table(a, b)) - chance) / ((pairs(table(a)) + pairs(table(b))) / 2 - chance)
}

report <- function(name, seeds, run) {
  scores <- sapply(seeds, function(seed) {
    set.seed(seed)
    run()
  })
  cat(sprintf("%-32s corrlens %.2f  WGCNA %.2f  higher in %d of %d\n", name, mean(scores[1, ]),
              mean(scores[2, ]), sum(scores[1, ] > scores[2, ]), ncol(scores)))
}

# Eight modules of 25 to 250 among 1,500 features, with loadings of 0.4 to 0.9 and a fifth reversed.
planted <- function(n) {
  module <- rep(c(1:8, 0), c(250, 180, 120, 90, 60, 45, 30, 25, 700))
  factors <- sqrt(0.8) * matrix(rnorm(8 * n), n) + sqrt(0.2) * rnorm(n)
  loading <- (module > 0) * runif(1500, 0.4, 0.9) * sample(c(-1, 1), 1500, TRUE, c(1, 4))
  x <- t(loading * t(factors[, pmax(module, 1)]) + sqrt(1 - loading^2) * rnorm(1500 * n))
  both(function(find) adjusted_rand(find(x), module))
}

halves <- function(x) {
  first <- sample(nrow(x)) <= nrow(x) / 2
  both(function(find) adjusted_rand(find(x[first, ]), find(x[!first, ])))
}

for (n in c(30, 60, 150)) report(paste("planted,", n, "samples"), 101:104, function() planted(n))

if (length(arguments) == 3) {
  liver <- t(read.csv(arguments[2])[-(1:8)])
  report("halves of the liver study", 101:105, function() halves(liver))
  traits <- read.csv(arguments[3])
  weight <- traits$weight_g[match(rownames(liver), traits$Mice)]
  best <- both(function(find) {
    eigengenes <- moduleEigengenes(liver, find(liver), excludeGrey = TRUE)$eigengenes
    max(abs(cor(eigengenes, weight, use = "pairwise")))
  })
  cat(sprintf("%-32s corrlens %.2f  WGCNA %.2f\n", "largest r with body weight", best[1], best[2]))
}

data(ALL, package = "ALL")
values <- Biobase::exprs(ALL)
probes <- t(values[order(-apply(values, 1, var))[1:5000], ])
report("halves of ALL, 5,000 probes", 101:103, function() halves(probes))
