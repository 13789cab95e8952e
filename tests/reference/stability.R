# Bootstrap intervals of centralities, and their CS coefficients, on corrlens's own draws. The
# centralities are qgraph's. The coefficient follows Epskamp, Borsboom and Fried (2018), with the
# ten shares of bootnet. Run after questionnaire.R.
source("common.R")
items <- read.csv("data/items.csv", row.names = 1)

# qgraph counts each pair's paths in both directions.
centralities <- function(weights) {
  diag(weights) <- 0
  found <- qgraph::centrality(weights)
  cbind(degree = rowSums(weights != 0), strength = found$OutDegree,
        expected_influence = found$OutExpectedInfluence, closeness = found$Closeness,
        betweenness = found$Betweenness / 2)
}

# `measure` takes the rows that were drawn from each group.
replicates <- function(times, groups, draw, measure) {
  lapply(seq_len(times), function(b) {
    set.seed(100000 + b)
    measure(lapply(groups, draw))
  })
}

coefficients <- function(groups, measure) {
  whole <- measure(groups)
  shares <- seq(0.05, 0.75, length.out = 10)
  holds <- sapply(shares, function(share) {
    drawn <- replicates(40, groups, function(rows) {
      head(sample(rows), round((1 - share) * length(rows)))
    }, measure)
    agreement <- sapply(drawn, function(part) suppressWarnings(diag(cor(part, whole))))
    rowMeans(!is.na(agreement) & agreement > 0.7) > 0.95
  })
  apply(holds, 1, function(at) max(0, shares[at]))
}

save_stability <- function(name, arguments, groups, measure) {
  arguments <- paste("nodes", arguments, "--inference bootstrap --resamples 400")
  drawn <- simplify2array(replicates(400, groups, function(rows) sample(rows, replace = TRUE),
                                     measure))
  limits <- function(share, suffix) {
    limit <- apply(drawn, 1:2, quantile, share)
    `colnames<-`(limit, paste0(colnames(limit), suffix))
  }
  save_case(name, arguments, data.frame(feature = rownames(drawn), measure(groups),
                                        limits(0.025, "_lower"), limits(0.975, "_upper")))
  found <- coefficients(groups, measure)
  writeLines(c(arguments, sprintf("%s %.2f", sub("_", " ", names(found)), found)),
             file.path("expected", paste0(name, ".coefficients")))
}

everyone <- list(seq_len(nrow(items)))
save_stability("stability-all", "items.csv --threshold none", everyone, function(rows) {
  centralities(cor(items[rows[[1]], ]))[, -1]
})
save_stability("stability-kept", "items.csv --threshold abs:0.25", everyone, function(rows) {
  r <- cor(items[rows[[1]], ])
  centralities(r * (abs(r) >= 0.25))[, 1:3]
})
save_stability("stability-contrast",
               "items.csv --group q5 --threshold none --transform none",
               split(everyone[[1]], items$q5), function(rows) {
                 z <- lapply(rows, function(own) atanh(cor(items[own, -5]) - diag(8)))
                 centralities(z[[2]] - z[[1]])[, -1]
               })
