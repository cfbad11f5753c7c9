#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "base/installation.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class DoctorTest : public ProgramTest {
 protected:
  DoctorTest() {
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"})
      environment.push_back(fmt::format("{}={}", name, (folder / name).string()));
  }

  // Its state, text and remedy.
  std::string finding(int status, std::string_view topic) const {
    const Outcome outcome = run({"doctor", "--json"});
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    for (const auto& one : report["findings"]) {
      if (one["topic"] == topic) return one.dump();
    }
    return "nothing about " + std::string(topic);
  }
};

TEST_F(DoctorTest, PassesAWholeInstallationAndLeavesNoFile) {
  EXPECT_THAT(finding(0, "Drawing"), HasSubstr(R"("state":"ok")"));
  EXPECT_TRUE(fs::is_empty(folder / "XDG_CONFIG_HOME/tellurion"));
}

TEST_F(DoctorTest, LoadsEveryPlugin) {
  const auto count = std::distance(fs::directory_iterator(pluginPath("any").parent_path()), {});
  EXPECT_THAT(finding(0, "Plug-ins"), HasSubstr(fmt::format("All {} load", count)));
}

TEST_F(DoctorTest, NamesTheDriverThatIsLacking) {
  environment.emplace_back("VK_DRIVER_FILES=/dev/null");
  EXPECT_THAT(finding(1, "Device"), HasSubstr("mesa-vulkan-drivers"));
}

TEST_F(DoctorTest, NamesDamagedAndMissingData) {
  fs::create_directory(folder / "data");
  for (const auto& entry : fs::directory_iterator(sharedDirectory())) {
    const fs::path name = entry.path().filename();
    if (name != "regions.tsv" && name != "places.index")
      fs::create_symlink(entry.path(), folder / "data" / name);
  }
  writeText(folder / "data/regions.tsv", "Cut short");
  environment.push_back("TELLURION_DATA=" + (folder / "data").string());
  EXPECT_THAT(finding(1, "Data"),
              AllOf(HasSubstr("places.index cannot be read, regions.tsv is damaged."),
                    HasSubstr("Unset TELLURION_DATA")));
}

TEST_F(DoctorTest, OnlyNotesThatFfmpegIsLacking) {
  environment.emplace_back("PATH=/nonexistent");
  EXPECT_THAT(finding(0, "Video"), HasSubstr("Install ffmpeg"));
}

}  // namespace
}  // namespace tellurion
