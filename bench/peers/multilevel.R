# A two-step multilevel autoregression in lme4 (Epskamp, Waldorp, Mottus and Borsboom, 2018).
#
#   Rscript multilevel.R DIARY CORRELATED
#
# DIARY's first columns are the subject, the day and the beep. Prints the processor seconds of both
# steps with independent random slopes, and of the first CORRELATED of their regressions with
# correlated ones. Then, for each row that follows a complete one, its number and the predictions of
# its variables: from the fixed slopes, and from each subject's own.
suppressPackageStartupMessages(library(lme4))
arguments <- commandArgs(trailingOnly = TRUE)
diary <- read.csv(arguments[1])
subject <- diary[[1]]
values <- scale(as.matrix(diary[-(1:3)]))
size <- ncol(values)
named <- function(x, prefix) `colnames<-`(x, paste0(prefix, seq_len(size)))
means <- apply(values, 2, function(x) ave(x, subject, FUN = function(own) mean(own, na.rm = TRUE)))
before <- match(paste(subject, diary[[2]], diary[[3]] - 1), paste(subject, diary[[2]], diary[[3]]))
lags <- named((values - means)[before, ], "lag")
rows <- data.frame(subject, named(values, "y"), lags, named(means, "mean"))
sum_of <- function(prefix, which) paste0(prefix, which, collapse = " + ")
quietly <- function(formula, data) {
  suppressMessages(suppressWarnings(
    lmer(as.formula(formula), data, REML = FALSE, na.action = na.exclude)
  ))
}
seconds <- function(work) sum(system.time(work)[c("user.self", "sys.self")])

lagged <- function(j, bar) {
  all <- sum_of("lag", seq_len(size))
  others <- sum_of("mean", seq_len(size)[-j])
  quietly(sprintf("y%d ~ %s + %s + (%s %s subject)", j, all, others, all, bar), rows)
}
first <- seconds(fits <- lapply(seq_len(size), lagged, "||"))
left <- data.frame(subject, named(sapply(fits, residuals), "e"))
together <- function(j, bar) {
  others <- sum_of("e", seq_len(size)[-j])
  quietly(sprintf("e%d ~ 0 + %s + (0 + %s %s subject)", j, others, others, bar), left)
}
second <- seconds(lapply(seq_len(size), together, "||"))
correlated <- seconds(for (k in seq_len(min(2 * size, as.integer(arguments[2])))) {
  if (k <= size) lagged(k, "|") else together(k - size, "|")
})
cat(first + second, correlated, "\n")

known <- which(complete.cases(lags) & subject %in% subject[complete.cases(lags, values)])
unscaled <- function(x) t(t(x) * attr(values, "scaled:scale") + attr(values, "scaled:center"))
predicted <- function(form) unscaled(sapply(fits, predict, rows[known, ], re.form = form))
write.table(cbind(known, predicted(~ (1 | subject)), predicted(NULL)),
  row.names = FALSE, col.names = FALSE
)
