#include <fstream>
#include <sstream>

#include "apps/cli/test_program.h"
#include "base/files.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

std::string contentsOf(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

class ScriptProgram : public ProgramTest {
 protected:
  Outcome runLua(const std::string& source, std::vector<std::string> arguments = {}) const {
    std::ofstream(folder / "test.lua") << source;
    arguments.insert(arguments.begin(), {"script", "test.lua"});
    return run(arguments);
  }
};

TEST_F(ScriptProgram, EveryExampleOfTheReferenceRuns) {
  const std::string page = contentsOf(TELLURION_DOCS "/scripting.md");
  const std::string opening = "```lua\n";
  int count = 0;
  for (auto at = page.find(opening); at != std::string::npos;
       at = page.find(opening, at), ++count) {
    at += opening.size();
    const std::string example = page.substr(at, page.find("```", at) - at);
    const Outcome outcome = runLua(example);
    EXPECT_EQ(outcome.status, 0) << example << outcome.err;
  }
  EXPECT_GE(count, 10);
}

TEST_F(ScriptProgram, TakesArgumentsAndGivesAStatus) {
  const Outcome outcome = runLua("print(#arg, ...) os.exit(7)", {"a b", "--json", "-3"});
  EXPECT_EQ(outcome.out, "3\ta b\t--json\t-3\n");
  EXPECT_EQ(outcome.status, 7);
  EXPECT_THAT(runLua("\ntellurion.los{form = {1, 2}}").err,
              testing::ContainsRegex("test.lua:2: \"form\" is not an option of los.* from, "));
  EXPECT_THAT(refusal(1, {"script", "missing.lua"}), HasSubstr("missing.lua"));
  std::ofstream(folder / "loop.lua") << "while true do end";
  EXPECT_THAT(refusal(1, {"script", "--time-limit", "0.1", "loop.lua"}), HasSubstr("loop.lua:1: "));
}

TEST_F(ScriptProgram, StillsShardsAndAScriptsOwnFilmAgreeWithOneRun) {
  const Outcome made = runLua(R"lua(
    local events = [[
      every(0.4, function()
        scene.add{position = {math.random() / 100, math.random() / 100}, ring = {outer_m = 300}}
      end)]]
    clock.start("2025-06-21T12:00Z")
    camera.set{look_at = {0.005, 0.005}, range = 3000, pitch = -90}
    film.add{kind = "still", length_s = 2, keys = {{0, camera.get()}}}
    local function with(options)
      options.size, options.credits, options.base = "64x48", false, false
      return options
    end
    scene.attach("events.lua", events)
    scene.save("s.tellurion")
    tellurion.video(with{"s.tellurion", fps = 2, output = "all%d.png"})
    tellurion.video(with{"s.tellurion", fps = 2, output = "shard%d.png", shard = "2/2"})
    tellurion.render(with{"s.tellurion", time = "+1.5s", output = "still.png"})
    settings.scripts = nil
    math.randomseed(1)
    load(events)()
    tellurion.video(with{fps = 2, output = "own%d.png"}))lua");
  ASSERT_EQ(made.status, 0) << made.err;
  const auto picture = [&](const char* name) {
    return valueOf(decodeImage(valueOf(readFile(folder / name))));
  };
  const Image last = picture("all4.png");
  EXPECT_FALSE(last == picture("all3.png"));
  for (const char* other : {"shard4.png", "still.png", "own4.png"})
    EXPECT_TRUE(last == picture(other)) << other;
}

TEST_F(ScriptProgram, ShadersReachPicturesAndFilmsOnlyWithTrust) {
  Image green(1, 1);
  green.pixels[0] = {0, 200, 0, 255};
  ASSERT_TRUE(writeFileAtomically(folder / "green.png", valueOf(encodePng(green))));
  std::ofstream(folder / "bad.glsl") << "\nvec3 shade(Pixel here) { return nothing; }";
  EXPECT_THAT(runLua("\n\nshading.pass{name = 'p', file = 'bad.glsl'}").err,
              HasSubstr("bad.glsl:2: 'nothing'"));
  const Outcome made = runLua(R"lua(
    clock.start("2025-06-21T12:00Z")
    camera.set{look_at = {0, 0}, range = 3000, pitch = -90}
    film.add{kind = "still", length_s = 2, keys = {{0, camera.get()}}}
    scene.attach("s.lua", [==[
      local pass = shading.pass{name = "p", parameters = {map = "green.png"}, source = [[
        uniform float red;
        uniform sampler2D map;
        vec3 shade(Pixel here) { return vec3(red, texture(map, vec2(0.5)).g, here.time * 0.4); }]]}
      at(1, function() pass.red = 0.2 end)]==])
    scene.save("s.tellurion"))lua");
  ASSERT_EQ(made.status, 0) << made.err;
  std::vector<std::string> words{"video", "s.tellurion",  "--size", "16x16",  "--fps",
                                 "2",     "--no-credits", "-o",     "f%d.png"};
  EXPECT_THAT(refusal(1, words), HasSubstr("s.lua:1: A scene's script cannot use shaders"));
  words.emplace_back("--trust");
  ASSERT_EQ(run(words).status, 0);
  const auto colourIn = [&](const char* file) {
    return valueOf(decodeImage(valueOf(readFile(folder / file)))).at(8, 8);
  };
  EXPECT_EQ(colourIn("f2.png"), (Rgba{0, 200, 51, 255}));
  EXPECT_EQ(colourIn("f4.png"), (Rgba{51, 200, 153, 255}));
}

TEST_F(ScriptProgram, AScenesScriptWritesFilesOnlyWithTrust) {
  ASSERT_EQ(
      runLua("scene.attach('w.lua', [[io.open('made', 'w')]]) scene.save('s.tellurion')").status,
      0);
  std::vector<std::string> words{"render", "s.tellurion", "--size", "16x16", "-o", "a.png"};
  EXPECT_THAT(refusal(1, words), HasSubstr("w.lua:1: A scene's script cannot use io"));
  words.emplace_back("--no-scripts");
  EXPECT_EQ(run(words).status, 0);
  EXPECT_FALSE(exists(folder / "made"));
  words.back() = "--trust";
  EXPECT_EQ(run(words).status, 0);
  EXPECT_TRUE(exists(folder / "made"));
}

}  // namespace
}  // namespace tellurion
