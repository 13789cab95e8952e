# The demos' samples, drawn again in the order that the manual gives.
source("common.R")

# law(level, z) gives a sample's means and covariances; z is uniform if it has a `reach`.
draw <- function(sizes, law, centres = 0, reach = 0, seed = 1) {
  set.seed(seed)
  level <- rep(seq_along(sizes) - 1, sizes)
  n <- length(level)
  centre <- rep_len(centres, length(sizes))[level + 1]
  z <- if (reach > 0) runif(n, centre - reach, centre + reach) else centre
  e <- matrix(rnorm(n * nrow(law(0, z[1])$covariance)), n)
  rows <- lapply(seq_len(n), function(i) {
    at <- law(level[i], z[i])
    at$mean + e[i, ] %*% chol(at$covariance)
  })
  list(x = do.call(rbind, rows), level = level, z = z)
}

normal <- function(covariance, mean = 0) list(covariance = as.matrix(covariance), mean = mean)
linked <- function(r) matrix(c(1, r, r, 1), 2)

save_demo <- function(name, arguments, x, names, measure = cov) {
  edges <- measure(x)
  save_case(paste0("demo-", name), paste("edges --demo", arguments),
            each_pair(names, function(j, k) c(estimate = edges[j, k])))
}
raw <- "--edge covariance --adjust none --group none"
xy <- c("X", "Y")

set.seed(1)
x <- rnorm(50)
wild <- cbind(x, 0.3 * x + rnorm(50))
wild[1, ] <- 6
save_demo("outlier", "outlier --knob seed=1 --knob n=50", wild, xy, cor)
save_demo("outlier-spearman", "outlier --edge spearman", wild, xy,
          function(x) cor(x, method = "spearman"))
save_demo("outlier-excluded", "outlier --exclude person_0001", wild[-1, ], xy, cor)

set.seed(2)
driver <- rnorm(500)
driven <- cbind(0.8 * driver + rnorm(500, sd = 0.6), 0.8 * driver + rnorm(500, sd = 0.6), driver)
partial <- function(x) -cov2cor(solve(cov(x)))
save_demo("shared-driver", "shared-driver --edge partial --adjust none", driven, c("A", "B", "C"),
          partial)

save_case("demo-significance-gap",
          paste("edges --demo significance-gap --knob exact=yes --knob n0=60 --knob r0=0.2",
                "--knob n1=40 --knob r1=0.6"),
          data.frame(estimate_0 = 0.2, estimate_1 = 0.6,
                     statistic = (atanh(0.6) - atanh(0.2)) / sqrt(1 / 37 + 1 / 57)))

bent <- draw(c(100, 100), function(level, z) normal(0.09, (z - 3 * level)^2 + 3 * level),
             centres = c(0, 3), reach = 2)
save_demo("parabola", paste("parabola --knob shift=3", raw), cbind(bent$z, bent$x), xy)

save_demo("cancellation", paste("cancellation", raw),
          draw(c(200, 200), function(level, z) normal(linked(c(0.8, -0.8)[level + 1])))$x, xy)

save_demo("mean-shift", paste("mean-shift --knob n=51", raw),
          draw(c(25, 26), function(level, z) normal(diag(2), 3 * level))$x, xy)

set.seed(1)
causes <- matrix(rnorm(1000), 500)
save_demo("collider", paste("collider", raw),
          cbind(causes, 0.8 * rowSums(causes) + rnorm(500, sd = 0.6)), c("A", "B", "C"))

hidden <- tcrossprod(c(0.8, 0.8, 1, 1)) + diag(c(0.36, 0.36, 0, 1))
save_demo("noisy-proxy", "noisy-proxy --folds none --inference classical",
          draw(500, function(...) normal(hidden))$x, c("A", "B"),
          function(x) cor(resid(lm(x[, 1:2] ~ x[, 4]))))

universe <- matrix(0.64, 4, 4) + diag(0.36, 4)
universe[1, 2] <- universe[2, 1] <- 0.64 - 0.4 * 0.36
save_demo("universe", "universe --knob others=2", draw(500, function(...) normal(universe))$x,
          c("A", "B", "G1", "G2"), partial)

links <- 0.3 * (abs(outer(1:5, 1:5, "-")) == 1)
band <- cov2cor(solve(diag(max(eigen(links)$values) + 0.2, 5) - links))
save_demo("sparse-graph", "sparse-graph --knob p=5 --penalty none --lambda auto",
          draw(100, function(...) normal(band))$x, paste0("G", 1:5), partial)

sites <- draw(rep(200, 3), function(level, z) {
  covariance <- diag(3)
  ends <- c(level, (level + 1) %% 3) + 1
  covariance[ends, ends] <- linked(c(0.9, 0.9, -0.9)[level + 1])
  normal(covariance)
})$x
for (site in 0:2) sites[200 * site + 1:160, (site + 2) %% 3 + 1] <- NA
save_demo("pairwise-deletion", "pairwise-deletion", sites, c("A", "B", "C"),
          function(x) cor(x, use = "pairwise"))

save_demo("covariate-shift", paste("covariate-shift", raw),
          draw(c(500, 500), function(level, z) normal(linked(0.5 * z), z),
               centres = c(-0.5, 0.5), reach = 1)$x, xy)

spread <- draw(c(250, 750), function(level, z) {
  normal(linked(0.7) * tcrossprod(c(1 + level, 1)), c(3 * level, 0))
})$x
save_demo("lioness-artifact", paste("lioness-artifact --knob spread=2", raw), spread, xy)

set.seed(1)
e <- matrix(rnorm(1500), 500)
paths <- rbind(c(1, 0.8 * 0.8 + 0.2, 0.8), c(0, 0.6, 0), c(0, 0.8 * 0.6, 0.6)) # from A, e2 and e1
save_demo("mediator", paste("mediator --knob direct=0.2", raw), e %*% chol(crossprod(paths)),
          c("A", "B", "C"))

set.seed(1)
selected <- rep(0:1, c(280, 120))
score <- qnorm(runif(400, c(0, 0.7)[selected + 1], c(0.7, 1)[selected + 1]))
loading <- 1 / sqrt(2.25)
chosen <- loading * score + matrix(rnorm(800), 400) %*% chol(diag(2) - loading^2)
save_demo("selection", "selection --where selected=1", chosen[selected == 1, ], c("A", "B"), cor)

shifted <- draw(c(100, 100), function(level, z) normal(diag(2), 3 * level))$x
save_demo("skew", "mean-shift --knob skew=0.5", expm1(0.5 * shifted) / 0.5, xy, cor)
save_demo("skew-spearman", "mean-shift --knob skew=2 --edge spearman", shifted, xy,
          function(x) cor(x, method = "spearman"))

heavy <- draw(c(50, 50), function(...) normal(linked(0.3)))$x
heavy <- heavy * ifelse(runif(100) < 0.1, 3, 1)
save_demo("heavy", paste("significance-gap --knob shape=heavy", raw), heavy, xy)
