// What the tests of every module share.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <stdexcept>

#include "base/result.h"

namespace tellurion {

// A new empty folder, removed with its contents on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

// Public data sets that are kept outside the repository, in $TELLURION_TEST_DATA.
std::filesystem::path testData(const std::filesystem::path& name = {});

// These two end the test, by exception, if the result is of the other kind.
template <class T>
T valueOf(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

template <class T>
Error errorOf(const Result<T>& result) {
  if (result) throw std::runtime_error("succeeded, where an error was expected");
  return result.error();
}

}  // namespace tellurion

#define ASSERT_OK(expression)                                    \
  do {                                                           \
    const auto& checked = (expression);                          \
    ASSERT_TRUE(checked.has_value()) << checked.error().message; \
  } while (false)

#define SKIP_WITHOUT_TEST_DATA()                         \
  if (!std::filesystem::exists(::tellurion::testData())) \
  GTEST_SKIP() << "TELLURION_TEST_DATA does not name the public test data"
