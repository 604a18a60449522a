test_that("the models are listed, and an unknown one is refused", {
  found <- models()
  expect_equal(found$name, c("dinov2-small", "multilingual-minilm", "minilm"))
  expect_equal(found$megabytes[1], 88L)
  expect_equal(found$folder, file.path(Sys.getenv("LATENS_MODELS"), found$name))
  expect_error(get_model("dino"), "dinov2-small", class = "latens_input_error")
})
