# An empty local repository in place of CRAN.
local({
  index <- file.path(tempdir(), "src", "contrib", "PACKAGES")
  dir.create(dirname(index), recursive = TRUE)
  file.create(index)
  options(repos = c(CRAN = paste0("file://", tempdir())))
})
