# A noisy BMP of 8 x 8 pixels, which is blue in even rows and red in odd ones.
write_bitmap <- function(row, path) {
  pixels <- matrix(sample(0:89, 192, TRUE), 3)
  pixels[1 + 2 * row %% 2, ] <- pixels[1 + 2 * row %% 2, ] + 160
  header <- as.integer(c(246, 0, 54, 40, 8, 8, 1 + 24 * 65536, rep(0, 6)))
  writeBin(c(charToRaw("BM"), writeBin(header, raw(), endian = "little"), as.raw(pixels)), path)
}

test_that("a folder of classes is cleaned, and a frame of paths is tagged", {
  root <- sub("/cli/target/.*", "", Sys.getenv("LATENS_JAR"))
  tiny <- file.path(root, "encoder/src/test/resources/tiny/dinov2")
  skip_if_not(dir.exists(tiny), "the test model is in the repository, not in the package")
  set.seed(1)
  folder <- tempfile()
  for (row in 0:39) {
    label <- file.path(folder, if (row %% 2 == 1 || row == 4) "red" else "blue")
    dir.create(label, showWarnings = FALSE, recursive = TRUE)
    write_bitmap(row, file.path(label, paste0(row, ".bmp")))
  }
  expect_warning(result <- clean(folder, image_encoder = tiny, quiet = TRUE), "only 40 rows")
  expect_equal(result$review$id[1], "red/4.bmp")
  expect_equal(result$review$replacement[1], "blue")
  expect_named(result$corrected, c("id", "image", "label"))
  paths <- data.frame(file = file.path(folder, c("blue/2.bmp", "red/5.bmp")))
  expect_equal(predict(result, paths, "tags", image_encoder = tiny), list("blue", "red"))
  expect_gt(predict(result, folder, image_encoder = tiny)["blue/2.bmp", "blue"], 0.5)
})
