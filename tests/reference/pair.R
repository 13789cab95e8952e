# One edge under other definitions, with each driver and without each sample, by refitting with lm.
# Each line of expected/pair.txt has the arguments of `corrlens pair`, and then a row of its table.
study <- read.csv("data/study.csv")
study$batch <- factor(study$batch)
features <- paste0("g", 1:6)
ends <- c("g1", "g4")

# The residuals of `columns`, each with the noise's variance unless `classical`.
residuals_of <- function(table, columns, terms, classical) {
  fit <- lm(reformulate(c("1", terms), "as.matrix(table[columns])"), droplevels(table))
  resid(fit) / if (classical) 1 else sqrt(1 - hatvalues(fit))
}

edge_in <- function(table, terms, classical) {
  u <- residuals_of(table, ends, terms, classical)
  cov2cor(crossprod(u))[1, 2]
}

# The correlation, or with groups the difference of two on Fisher's scale.
edge_of <- function(table, terms, classical, grouped) {
  if (!grouped) return(edge_in(table, terms, classical))
  diff(atanh(vapply(split(table, table$arm), edge_in, 0, terms, classical)))[[1]]
}

row <- function(part, name, kind, estimate, lower = NA, p = NA) {
  data.frame(part, name, kind, estimate, lower, p)
}

refits <- function(classical, grouped) {
  edge <- function(table, terms) edge_of(table, terms, classical, grouped)
  with_pc <- cbind(study, pc = prcomp(study[features])$x[, 1])
  rising <- sum(prcomp(study[features])$rotation[, 1] > 0)
  first_kind <- if (rising %in% c(0, length(features))) "overall size" else "components"
  others <- setdiff(features, ends)
  sites <- split(study, study$site)
  rbind(
    row("edge", "pearson", "present", edge(study, "age")),
    row("definition", "pearson", c("marginal", "residual"),
        c(edge(study, NULL), edge(study, "age"))),
    row("driver", "age", "if dropped", edge(study, NULL)),
    row("driver", c("site", "batch"), "covariate",
        c(edge(study, c("age", "site")), edge(study, c("age", "batch")))),
    row("driver", others, "feature", vapply(others, function(f) edge(study, c("age", f)), 0)),
    row("driver", "pc:1", first_kind, edge(with_pc, c("age", "pc"))),
    row("influence", study$id, "sample",
        vapply(seq_len(nrow(study)), function(i) edge(study[-i, ], "age"), 0)),
    row("stratum", names(sites), "marginal", vapply(sites, edge, 0, NULL)),
    row("stratum", names(sites), "residual", vapply(sites, edge, 0, "age"))
  )
}

textbook <- function() {
  test <- function(method) cor.test(study$g1, study$g4, method = method, exact = FALSE)
  pearson <- test("pearson")
  model <- summary(lm(g1 ~ g4 + g2 + g3 + g5 + g6 + age, study))$coefficients
  precision <- solve(crossprod(residuals_of(study, features, "age", TRUE)))
  rbind(
    row("definition", "pearson", "marginal", pearson$estimate,
        pearson$conf.int[1], pearson$p.value),
    row("definition", "pearson", "partial", -cov2cor(precision)[1, 4], p = model["g4", 4]),
    row("definition", "spearman", "marginal", test("spearman")$estimate,
        p = test("spearman")$p.value),
    row("definition", "kendall", "marginal", test("kendall")$estimate, p = test("kendall")$p.value),
    row("definition", "covariance", "marginal", cov(study$g1, study$g4))
  )
}

# A feature that is adjusted for is transformed like the rest, and a covariate is not.
transformed <- function(transform) {
  study[features] <- transform(as.matrix(study[features]))
  edge <- function(table, terms) edge_of(table, terms, FALSE, FALSE)
  rbind(
    row("edge", "pearson", "present", edge(study, c("age", "g2"))),
    row("driver", "g3", "feature", edge(study, c("age", "g2", "g3"))),
    row("influence", study$id[1], "sample", edge(study[-1, ], c("age", "g2")))
  )
}
logcpm <- function(counts) log2((counts + 0.5) / (rowSums(counts) + 1) * 1e6)

given_g2 <- "study.csv --pair g1,g4 --covariates age,batch --adjust age,g2 --transform"
shared <- "study.csv --pair g1,g4 --adjust age --colour site"
cases <- rbind(
  cbind(arguments = paste(shared, "--inference classical --folds none"),
        rbind(textbook(), refits(TRUE, FALSE))),
  cbind(arguments = shared, refits(FALSE, FALSE)),
  cbind(arguments = paste(shared, "--group arm"), refits(FALSE, TRUE)),
  cbind(arguments = paste(given_g2, "log2"), transformed(log2)),
  cbind(arguments = paste(given_g2, "logcpm"), transformed(logcpm))
)
numbers <- c("estimate", "lower", "p")
cases[numbers] <- signif(cases[numbers], 12)
write.table(cases, "expected/pair.txt", sep = "\t", quote = FALSE, row.names = FALSE,
            col.names = FALSE)
