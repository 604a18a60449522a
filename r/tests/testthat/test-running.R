test_that("bad input names the argument", {
  expect_error(
    network(answers(), min_probability = 2), "`min_probability`",
    class = "latens_input_error"
  )
  expect_error(network(1:3), "`data`", class = "latens_input_error")
  expect_length(scratch_files(), 0)
})

test_that("one message says what to install", {
  home <- Sys.getenv("JAVA_HOME")
  on.exit(Sys.setenv(JAVA_HOME = home))
  Sys.setenv(JAVA_HOME = tempdir())
  expect_error(network(answers()), "needs Java 17", class = "latens_error")
})

test_that("an interrupt stops Java, and leaves no file", {
  skip_on_os("windows")
  children <- function() length(ps::ps_children(ps::ps_handle()))
  before <- children()
  outcome <- tryCatch(
    withCallingHandlers(network(answers(), resamples = 1000), message = function(notice) {
      expect_gt(children(), before)
      tools::pskill(Sys.getpid(), tools::SIGINT)
      Sys.sleep(10)
    }),
    interrupt = function(stopped) "interrupted"
  )
  expect_identical(outcome, "interrupted")
  expect_identical(children(), before)
  expect_length(scratch_files(), 0)
})
