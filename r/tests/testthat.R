library(testthat)
library(latens)

test_check("latens")
