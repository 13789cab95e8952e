# The peers in R: Rscript main.R SECONDS FUNCTION TABLE SHEET [OPTION...]
#
# Prints the function's table, and on standard error its best wall-clock and processor time, from
# reading to ranking. It is repeated for about SECONDS. With no arguments, prints the versions.

read_table <- function(file) data.table::fread(file, header = TRUE, data.table = FALSE)

read_samples <- function(file) {
  table <- read_table(file)
  values <- as.matrix(table[-1])
  if (names(table)[1] == "id") values else `colnames<-`(t(values), table[[1]])
}

# BLAS is many times as fast as cor.
correlations <- function(x) cov2cor(crossprod(x - rep(colMeans(x), each = nrow(x))))

largest_edges <- function(weights, names) {
  upper <- which(weights != 0 & upper.tri(weights))
  size <- abs(weights[upper])
  last <- min(100, length(size))
  reaching <- which(size >= -sort(-size, partial = last)[last])
  top <- upper[reaching[order(-size[reaching])][seq_len(last)]]
  pairs <- arrayInd(top, dim(weights))
  data.frame(from = names[pairs[, 1]], to = names[pairs[, 2]], estimate = weights[top])
}

# Makes a peer of a function from the samples and numeric options to a matrix of edges.
network <- function(weigh) {
  function(file, options) {
    x <- read_samples(file)
    largest_edges(weigh(x, as.numeric(options)), colnames(x))
  }
}

glasso_package <- if (nzchar(system.file(package = "glassoFast"))) "glassoFast" else "glasso"

fit_glasso <- function(r, lambda) {
  penalty <- lambda * (1 - diag(ncol(r)))
  getExportedValue(glasso_package, glasso_package)(r, penalty)$wi
}

# qgraph's choice, without its checks and with the faster solver.
ebic <- function(x, options) {
  r <- correlations(x)
  grid <- max(abs(r[upper.tri(r)])) * 100^seq(0, -1, length.out = 100)
  fits <- lapply(grid, fit_glasso, r = r)
  scores <- vapply(fits, function(k) {
    nrow(x) * (sum(r * k) - determinant(k)$modulus) +
      sum(k[upper.tri(k)] != 0) * (log(nrow(x)) + 2 * log(ncol(x)))
  }, 0)
  -cov2cor(fits[[which.min(scores)]])
}

lasso_of_each <- function(r, grid) huge::huge.mb(r, grid, verbose = FALSE)$beta[[length(grid)]]

# The edges at the grid's end, weighted as corrlens weights them.
nodewise <- function(r, grid) {
  beta <- as.matrix(lasso_of_each(r, grid))
  sigma <- sqrt(1 - colSums(beta * r))
  each <- beta * outer(sigma, 1 / sigma)
  (each + t(each)) / 2
}

# Ten lambdas, from the largest correlation down. Nothing is drawn.
path <- function(x, least) {
  r <- correlations(x)
  nodewise(r, exp(seq(log(max(abs(r[upper.tri(r)]))), log(least), length.out = 10)))
}

stars <- function(x, options) {
  set.seed(1)
  fits <- huge::huge(x, nlambda = 30, method = "mb", verbose = FALSE)
  chosen <- huge::huge.select(fits, "stars", stars.thresh = 0.05, verbose = FALSE)
  nodewise(correlations(x), chosen$opt.lambda)
}

# Least squares on each feature's neighbours, and the correlations of what is left. No tests.
debiased <- function(x, lambda) {
  r <- correlations(x)
  chosen <- as.matrix(lasso_of_each(r, lambda)) != 0
  neighbours <- apply(chosen, 2, which, simplify = FALSE)
  contrast <- function(j, on) c(1, if (length(on)) -solve(r[on, on], r[on, j]))
  all <- Matrix::sparseMatrix(unlist(Map(c, seq_len(ncol(r)), neighbours)),
                              rep(seq_len(ncol(r)), lengths(neighbours) + 1),
                              x = unlist(Map(contrast, seq_len(ncol(r)), neighbours)))
  weights <- cov2cor(as.matrix(Matrix::crossprod(all, r %*% all)))
  pairs <- which((chosen | t(chosen)) & upper.tri(r), arr.ind = TRUE)
  weights[pairs] <- apply(pairs, 1, function(pair) {
    on <- setdiff(unlist(neighbours[pair]), pair)
    -cov2cor(solve(r[c(pair, on), c(pair, on)]))[1, 2]
  })
  weights
}

dcor <- function(x, options) {
  weights <- diag(ncol(x))
  weights[lower.tri(weights)] <- combn(ncol(x), 2, function(pair) {
    sqrt(energy::dcor2d(x[, pair[1]], x[, pair[2]]))
  })
  t(weights)
}

# The first 500 features give a size that the largest edges must reach, so few are looked at.
pairwise <- function(file, options) {
  x <- read_samples(file)
  r <- WGCNA::cor(x, use = "pairwise.complete.obs", nThreads = getOption("mc.cores"))
  few <- seq_len(min(500, ncol(r)))
  least <- min(abs(largest_edges(r[few, few], few)$estimate))
  pairs <- arrayInd(which(abs(r) >= least), dim(r))
  pairs <- pairs[pairs[, 1] < pairs[, 2], ]
  pairs <- pairs[head(order(-abs(r[pairs])), 100), ]
  data.frame(from = colnames(x)[pairs[, 1]], to = colnames(x)[pairs[, 2]], estimate = r[pairs])
}

reading <- function(file, names) {
  table <- read_table(file)
  x <- if (names(table)[1] == "id") table[names] else t(table[match(names, table[[1]]), -1])
  data.frame(from = names[1], to = names[2], estimate = cor(x)[1, 2])
}

simulation <- function(file, options) {
  numbers <- as.integer(options)
  study$summarise_attempts(study$simulate_case_study(numbers[-1], numbers[1], 29000))
}

find_modules <- function(file) {
  x <- read_samples(file)
  capture.output(found <- WGCNA::blockwiseModules(x, numericLabels = TRUE))
  found
}

modules <- function(file, options) {
  found <- find_modules(file)$colors
  data.frame(feature = names(found), module = found)
}

collapsed <- function(file, options) {
  eigengenes <- find_modules(file)$MEs
  numbers <- seq_len(sum(names(eigengenes) != "ME0"))
  largest_edges(stats::cor(eigengenes[paste0("ME", numbers)]), paste0("M", numbers))
}

polychoric <- function(x, options) psych::polychoric(x, correct = 0, progress = FALSE)$rho

by_qgraph <- function(correlate) {
  network(function(x, gamma) {
    qgraph::EBICglasso(correlate(x), nrow(x), c(gamma, 0.5)[1], verbose = FALSE)
  })
}

centralities <- function(file, options) {
  r <- correlations(read_samples(file))
  found <- qgraph::centrality(r - diag(ncol(r)))
  data.frame(feature = colnames(r), strength = found$OutDegree,
             expected_influence = found$OutExpectedInfluence, betweenness = found$Betweenness / 2)
}

by_igraph <- function(x, cut = 0) {
  r <- correlations(x)
  r[abs(r) < cut | diag(ncol(r)) == 1] <- 0
  pairs <- which(r != 0 & upper.tri(r), arr.ind = TRUE)
  graph <- igraph::make_graph(t(pairs), ncol(r), directed = FALSE)
  cbind(strength = rowSums(abs(r)), expected_influence = rowSums(r),
        closeness = igraph::closeness(graph, weights = 1 / abs(r[pairs])),
        betweenness = igraph::betweenness(graph, weights = 1 / abs(r[pairs])))
}

fast_centralities <- function(file, cut) {
  x <- read_samples(file)
  data.frame(feature = colnames(x), by_igraph(x, as.numeric(cut)))
}

# bootnet's two bootstraps, on corrlens's draws. Like corrlens, it stops once every CS is known.
stability <- function(file, times) {
  x <- read_samples(file)
  whole <- by_igraph(x)
  redrawn <- function(times, rows) {
    vapply(seq_len(times), function(b) {
      set.seed(100000 + b)
      by_igraph(x[rows(), ])
    }, whole)
  }
  drawn <- redrawn(as.integer(times), function() sample(nrow(x), replace = TRUE))
  cs <- numeric(ncol(whole))
  for (share in seq(0.75, 0.05, length.out = 10)) {
    if (all(cs > 0)) break
    parts <- redrawn(as.integer(times) / 10, function() sample(nrow(x), (1 - share) * nrow(x)))
    agreement <- apply(parts, 3, function(part) diag(stats::cor(part, whole)))
    cs <- pmax(cs, share * (rowMeans(!is.na(agreement) & agreement > 0.7) > 0.95))
  }
  limits <- function(share, end) {
    `colnames<-`(apply(drawn, 1:2, quantile, share), paste0(colnames(whole), end))
  }
  data.frame(feature = colnames(x), limits(0.025, "_lower"), limits(0.975, "_upper"))
}

peers <- list(
  modules = list(run = modules, package = "WGCNA"),
  pairwise = list(run = pairwise, package = "WGCNA"),
  collapsed = list(run = collapsed, package = "WGCNA"),
  polychoric = list(run = network(polychoric), package = "psych"),
  polychoric_ebic = list(run = by_qgraph(polychoric), package = c("qgraph", "psych")),
  spearman_ebic = list(run = by_qgraph(function(x) correlations(apply(x, 2, rank))),
                       package = "qgraph"),
  centralities = list(run = centralities, package = "qgraph"),
  fast_centralities = list(run = fast_centralities, package = "igraph"),
  stability = list(run = stability, package = "igraph"),
  kendall = list(run = network(function(x, options) pcaPP::cor.fk(x)), package = "pcaPP"),
  dcor = list(run = network(dcor), package = "energy"),
  glasso = list(run = network(function(x, lambda) -cov2cor(fit_glasso(correlations(x), lambda))),
                package = glasso_package),
  ebic = list(run = network(ebic), package = glasso_package),
  nodewise = list(run = network(function(x, lambda) nodewise(correlations(x), lambda)),
                  package = "huge"),
  path = list(run = network(path), package = "huge"),
  stars = list(run = network(stars), package = "huge"),
  debiased = list(run = network(debiased), package = "huge"),
  reading = list(run = reading, package = "data.table"),
  simulation = list(run = simulation, package = "stats")
)

arguments <- commandArgs(TRUE)
if (length(arguments) == 0) {
  cat(sprintf("R %s, data.table %s, %s %s", getRversion(), packageVersion("data.table"),
              glasso_package, packageVersion(glasso_package)))
  quit()
}

# Packages and scripts are loaded before the clock starts.
here <- dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
study <- new.env()
sys.source(file.path(here, "..", "..", "reference", "case_study.R"), study)
peer <- peers[[arguments[2]]]
invisible(lapply(peer$package, loadNamespace))
# blockwiseModules looks for its own cor on the search path.
if (identical(peer$package, "WGCNA")) suppressMessages(library(WGCNA))
data.table::setDTthreads(percent = 100)
# psych forks, and the processor time of its children would not be counted.
options(mc.cores = as.integer(Sys.getenv("OMP_NUM_THREADS", parallel::detectCores())))

wall <- cpu <- NULL
while (is.null(wall) || length(wall) < 7 && sum(wall) < as.numeric(arguments[1])) {
  start <- Sys.time()
  used <- system.time(result <- peer$run(arguments[3], arguments[-(1:4)]), gcFirst = FALSE)
  wall <- c(wall, as.numeric(Sys.time() - start, units = "secs"))
  cpu <- c(cpu, sum(used[1:2]))
}
write.table(result, sep = "\t", quote = FALSE, row.names = FALSE)
message(min(wall), " ", min(cpu))
