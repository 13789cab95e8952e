# These against those: --from, --to and --with, against cor.test, p.adjust and edgeR.
source("common.R")
set.seed(16)
study <- read.csv("data/study.csv")
given <- "edges study.csv --covariates age,batch --inference classical"

# A row for each pair with one end in each set of columns, in corrlens's order.
across <- function(table, from, to, edge) {
  both <- intersect(from, to)
  order <- c(setdiff(from, to), both, setdiff(to, from))
  pairs <- each_pair(order, function(j, k) edge(table[[order[j]]], table[[order[k]]]))
  pairs[pairs$from %in% from & pairs$to %in% to, ]
}
tested <- function(x, y) {
  test <- cor.test(x, y)
  c(estimate = unname(test$estimate), p = test$p.value)
}
estimated <- function(x, y) c(estimate = cor(x, y, use = "pairwise"))
genes <- paste0("g", 1:6)

save_case("ends-one-feature", paste(given, "--from g4"),
          with_threshold(across(study, "g4", genes, tested)))
save_case("ends-overlapping", paste(given, "--from g3,g5,age --to g1,g3,g5 --threshold bh"),
          with_threshold(across(study, c("g3", "g5", "age"), c("g1", "g3", "g5"), tested), "BH"))
save_case("ends-to-alone", paste(given, "--to age --threshold holm"),
          with_threshold(across(study, genes, "age", tested), "holm"))
r <- cor(study[c("g2", "g5", "age")], study[genes])
save_case("ends-matrix", paste(given, "--from g2,g5,age --format matrix"),
          data.frame(feature = c("age", "g2", "g5"), r[c("age", "g2", "g5"), ]))
partial <- -cov2cor(solve(cor(study[genes])))
save_case("ends-partial", paste(given, "--from g4 --edge partial"),
          data.frame(from = "g4", to = genes[-4], estimate = partial["g4", -4]))

# A trait is not normalised with the counts, and its gaps cost the genes no samples.
counts <- read.csv("data/genes.csv")
logged <- t(edgeR::cpm(edgeR::calcNormFactors(edgeR::DGEList(t(counts[-1]))), log = TRUE))
traits <- data.frame(sample = counts$sample, change = round(rnorm(nrow(counts)), 2))
traits$change[c(3, 8)] <- NA
save_data(traits, "genes-traits.csv")
some <- sprintf("g%03d", 1:6)
save_case("ends-trait",
          paste("edges genes.csv --meta genes-traits.csv --from change --to",
                paste(some, collapse = ",")),
          across(data.frame(logged, traits), "change", some, estimated))

# A second table that lies the other way, in another order, and lacks one sample and adds another.
ids <- sample(c(counts$sample[-5], "other"))
levels <- matrix(round(rnorm(3 * length(ids)), 3), 3, dimnames = list(paste0("m", 1:3), ids))
save_data(data.frame(metabolite = rownames(levels), levels), "genes-metabolites.csv")
shared <- counts[-5, ]
logged <- t(edgeR::cpm(edgeR::calcNormFactors(edgeR::DGEList(t(shared[-1]))), log = TRUE))
joined <- data.frame(logged, t(levels[, shared$sample]))
save_case("ends-second-table",
          paste("edges genes.csv --samples-in rows --with genes-metabolites.csv --features",
                paste(some, collapse = ",")),
          across(joined, some, rownames(levels), estimated))
save_case("ends-second-is-counts",
          paste("edges genes-metabolites.csv --samples-in columns --with genes.csv --to",
                paste(some, collapse = ",")),
          across(joined, rownames(levels), some, estimated))
