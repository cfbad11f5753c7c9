#include <gmock/gmock.h>

#include "scene/document.h"
#include "scene/scene_file.h"
#include "scene/scripts.h"
#include "script/playback.h"
#include "testing/support.h"

namespace tellurion::script {
namespace {

using scene::Seconds;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kSite = R"({"tellurion_scene":1, "settings":{"epoch":"2025-06-21T12:00:00Z"},
  "layers":[{"name":"Web","visible":false,"layers":[{"name":"Tiles","map":"dem.tif"}]},
    {"name":"Fixed","locked":true,"items":[{"name":"Rock"}]},
    {"name":"Site","items":[{"name":"Rig","attributes":{"z":1.50,"a":"x"},
      "node":{"model":{"file":"models/rig.glb"}}}]}]})";

std::shared_ptr<const scene::Scene> site(const std::string& carried = {}) {
  scene::Scene scene = valueOf(scene::parseScene(kSite, "/plans/site.tellurion"));
  if (!carried.empty()) scene.settings.scripts = scene::Scripts{{{"site.lua", carried}}};
  return std::make_shared<const scene::Scene>(std::move(scene));
}

Host trusted() {
  return {.trusted = true, .limits = {}};
}

// Empty if it succeeds.
std::string faultIn(const std::string& source, Host host = {}) {
  const auto ran = Session(std::move(host), site(), Role::kScene).run(source, "test.lua");
  return ran ? "" : ran.error().message;
}

TEST(Script, ErrorsNameTheFileTheLineAndTheValidNames) {
  for (const auto& [source, expected] : std::vector<std::pair<std::string, std::string>>{
           {"x = = 1", "unexpected symbol"},
           {"error({})", "table"},
           {"error('bare', 0)", "bare"},
           {"scene.add{nmae = 'x'}", "name, node, orbit, position"},
           {"scene.add{lamp = {color = 'red'}}", "colour, intensity"},
           {"scene.add{lamp = {intensity = 'high'}}", "node.lamp.intensity: a number"},
           {"scene.add{lamp = {kind = 'laser'}}", "omni, spot, directional"},
           {"scene.add{position = {91, 0}}", "latitude"},
           {"scene.add{width = 0/0}", "not finite"},
           {"t = {} t.t = t scene.add{attributes = {t}}", "holds itself"},
           {"scene.item('Rig').model.glo = 2", "file, glow"},
           {"scene.item('Rig').set{name = 'x'}", "colon"},
           {"scene.item('Rig'):animate('lamp.power', {{0, 1}})", "intensity"},
           {"scene.item('Rock').name = 'x'", "locked"},
           {"environment.clouds.cover = 2", "from 0 to 1"},
           {"environment:weather('grim')", "storm"},
           {"camera.set{lookat = {1, 2}}", "look_at"},
           {"scene.ad{}", "add, add_image"},
           {"wait(1)", "sequence"}}) {
    EXPECT_THAT(faultIn("\n" + source), AllOf(StartsWith("test.lua:2: "), HasSubstr(expected)))
        << source;
  }
}

TEST(Script, ANameFindsItsFirstItemThroughAnyChanges) {
  Session session(trusted(), site(), Role::kConsole);
  ASSERT_OK(session.run(R"(
    math.randomseed(7)
    local layers, items = {scene.layer("Low"), scene.layer("High")}, {}
    local function name() return "N" .. math.random(12) end
    for step = 1, 3000 do
      local kind, index = math.random(9), math.random(math.max(#items, 1))
      if kind <= 3 or #items == 0 then
        table.insert(items, layers[math.random(2)]:add{name = name()})
      elseif kind <= 6 then
        table.remove(items, index):remove()
      elseif kind <= 8 then
        items[index].name = name()
      else
        items[index]:move_to(layers[math.random(2)])
      end
      local wanted, first = name(), nil
      local found = scene.find(wanted)
      for _, layer in ipairs(step % 3 == 0 and layers or {}) do
        for _, item in ipairs(layer:items()) do first = first or item.name == wanted and item end
      end
      assert(step % 3 ~= 0 or found == (first or nil), step)
    end
  )",
                        "names.lua"));
}

TEST(Script, AConsolesChangesAreOneStepOfUndo) {
  scene::Document document(*site());
  const std::string before = sceneText(*document.scene(), "/");
  Session session(trusted(), document.scene(), Role::kConsole);
  ASSERT_OK(session.run(R"(
    local rig = scene.item("Rig")
    for i = 1, 10000 do rig:add{name = "L" .. i, lamp = {}}.lamp.intensity = i end
    scene.item("L1"):remove()
    rig.attributes.b = {1, {c = true}}
    scene.item("L2"):move_to(scene.layer("Other"))
    environment.fog.density = 0.1
    scene.bookmark("Here", {place = {1, 2}, hae_m = 100}))",
                        "test.lua"));
  const std::string after = sceneText(*valueOf(session.state()).scene, "/");
  EXPECT_THAT(after, HasSubstr(R"("attributes":{"z":1.50,"a":"x","b":[1,{"c":true}]})"));
  const scene::Command changes = session.takeChanges();
  EXPECT_LT(changes.changes.size(), 12U);
  ASSERT_OK(document.apply(changes, "Script"));
  EXPECT_EQ(countItems(*document.scene()), 10'001U);
  EXPECT_TRUE(sceneText(*document.scene(), "/") == after);

  ASSERT_OK(session.run("scene.new()", "test.lua"));
  ASSERT_OK(document.apply(session.takeChanges(), "Script"));
  EXPECT_TRUE(document.scene()->layers.empty());
  document.undo();
  document.undo();
  EXPECT_EQ(sceneText(*document.scene(), "/"), before);
}

TEST(Script, AConsolePrintsValuesAndKnowsUnfinishedInput) {
  std::vector<std::string> lines;
  Host host = trusted();
  host.print = [&](const std::string& line) { lines.push_back(line); };
  Session session(host, site(), Role::kConsole);
  for (const char* typed : {"x = 2", "x * 3, 'a'", "{1, k = {'v'}}", "scene.item('Rig')"})
    ASSERT_OK(session.evaluate(typed));
  EXPECT_THAT(lines, testing::ElementsAre("6\ta", R"({1, k = {"v"}})", R"(item "Rig")"));
  EXPECT_FALSE(session.evaluate("os.exit(3)"));
  EXPECT_EQ(session.exitStatus(), 3);
  EXPECT_TRUE(isUnfinished("for i = 1, 3 do"));
  EXPECT_FALSE(isUnfinished("1 + 2"));
  EXPECT_FALSE(isUnfinished("x = = 1"));
}

TEST(Script, TheStateIsAFunctionOfTheTime) {
  const auto stored = site(R"(
    local zone = scene.add{position = {0, 0}, ring = {outer_m = 100}}
    scene.add{name = "Boat", position = {0, -0.002}, motion = {speed_mps = 20, course_deg = 90}}
    local rig = scene.item("Rig")
    for key in pairs{one = 1, two = 2, three = 3, four = 4} do rig.name = rig.name .. key end
    every(0.7, function() scene.add{position = {math.random(), math.random()}} end)
    on_frame(function(t) rig.heading_deg = rig.heading_deg + t end)
    on_enter(zone, function(item, t) item.attributes.entered = t end)
    on_leave(zone, "boat", function(item) item:remove() end)
    sequence(function() wait(3) environment.rain = 1 wait(3) environment.rain = 0.5 end))");
  const auto textAt = [&](Playback& playback, double seconds) {
    return sceneText(*valueOf(playback.at(stored->settings.epoch + Seconds(seconds))).scene, "/");
  };
  Playback played(stored, {}), scrubbed(stored, {});
  std::map<int, std::string> frames;
  for (int frame = 0; frame <= 480; ++frame) frames[frame] = textAt(played, frame / 24.0);
  for (const int frame : {480, 100, 101, 0, 300, 72, 71})
    EXPECT_EQ(textAt(scrubbed, frame / 24.0), frames[frame]) << frame;
  EXPECT_THAT(frames[0], HasSubstr("Rigfouronethreetwo"));
  EXPECT_THAT(frames[72], HasSubstr(R"("rain":1)"));
  EXPECT_THAT(frames[71], Not(HasSubstr("rain")));
  EXPECT_THAT(frames[300], HasSubstr(R"("entered":6.2)"));  // 122.6 m at 20 m/s.
  EXPECT_THAT(frames[480], Not(HasSubstr("Boat")));
  EXPECT_EQ(countItems(*stored), 2U);
}

TEST(Script, AnErrorInATimerNamesItsLine) {
  for (const char* source : {"at(1, function()\nscene.item('Nothing') end)",
                             "sequence(function() wait(1)\nx = #nil end)"}) {
    const auto stored = site(source);
    Playback playback(stored, {});
    ASSERT_OK(playback.at(stored->settings.epoch));
    EXPECT_THAT(errorOf(playback.at(stored->settings.epoch + Seconds(2))).message,
                StartsWith("site.lua:2: "));
  }
}

TEST(Script, WithoutTrustNothingOutsideTheSceneIsReached) {
  for (const char* source : {"io.open('x')",
                             "os.execute('true')",
                             "require('io')",
                             "dofile('x')",
                             "loadfile('x')",
                             "debug.sethook()",
                             "package.loadlib('x', 'y')",
                             "load('return io')()",
                             "scene.save('x')",
                             "scene.open('x')",
                             "scene.import('x')",
                             "scene.export('x')",
                             "scene.add_image('x')",
                             "tellurion.render{}",
                             "scene.add_layer{map = 'x.tif'}",
                             "scene.layer('Site').map = 'x.tif'",
                             "scene.layer('Web').visible = true",
                             "scene.layer('Tiles'):move(1)",
                             "scene.add{model = '/x.glb'}",
                             "scene.add{model = '../rig.glb'}",
                             "scene.add{sound = 'rig.glb'}",
                             "scene.item('Rig').model.material = 'mine'",
                             "scene.item('Rig'):key('model.file', 1, '/x.glb')",
                             "settings.scripts = {{source = ''}}",
                             "setmetatable({}, {__gc = false})"}) {
    EXPECT_THAT(faultIn(source), HasSubstr("unless you trust it")) << source;
  }
  EXPECT_EQ(faultIn(R"(
    assert(select(2, load("\27Lua", "x", "b")):find("binary") and not string.dump)
    assert(scene.add{model = "rig.glb"}.model.file == "/plans/models/rig.glb"))"),
            "");
  EXPECT_EQ(faultIn("scene.add{model = '/x.glb'} assert(io.open)", trusted()), "");
}

TEST(Script, WhatIsEndlessIsStopped) {
  const std::string spin = "function spin() while true do end end ";
  const std::string closing = "local x <close> = setmetatable({}, {__close = spin}) spin()";
  const std::string endless = "setmetatable({}, {__len = function() return 1 << 60 end})";
  for (const std::string& source : std::vector<std::string>{
           "spin()", "while true do pcall(spin) end", "while true do xpcall(spin, spin) end",
           "function f() while true do pcall(f) end end f()",
           "while true do coroutine.resume(coroutine.create(spin)) end", closing,
           "coroutine.wrap(function() " + closing + " end)()",
           "c = coroutine.create(function() " + closing +
               " end) coroutine.resume(c) coroutine.close(c)",
           "('a'):rep(50):find(('a*'):rep(30) .. 'b')",
           "('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))", "('a'):rep(1e6):gsub('.-b', '')",
           "for _ in ('('):rep(1e6):gmatch('%b()') do end", "while true do (''):rep(1 << 60) end",
           "table.move({}, 1, 1 << 60, 1)", "table.insert(" + endless + ", 1, 1)",
           "table.remove(" + endless + ", 1)", "load(function() return ' ' end)",
           "print(setmetatable({}, {__tostring = spin}))",
           "error(setmetatable({}, {__tostring = spin}) .. spin())"}) {
    EXPECT_THAT(faultIn(spin + source, {.limits = {Seconds(0.03), Seconds(1), 64 << 20}}),
                AllOf(StartsWith("test.lua:1: "), HasSubstr("limit of 0.03 s")))
        << source;
  }
  const auto stored = site("function again() after(0, again) end again()");
  Playback playback(stored, {.limits = {Seconds(0.05), Seconds(0.1), 64 << 20}});
  EXPECT_THAT(errorOf(playback.at(stored->settings.epoch)).message, HasSubstr("catch up"));
}

TEST(Script, MemoryAndTheScenesGrowthAreLimited) {
  for (const char* source : {"x = ('x'):rep(1 << 30)", "t = {} while true do t[#t + 1] = {} end",
                             "while true do pcall(function() t = {t} end) end"}) {
    EXPECT_THAT(faultIn(source, {.limits = {Seconds(60), Seconds(60), 4 << 20}}),
                AllOf(StartsWith("test.lua"), HasSubstr("4 MiB of memory")))
        << source;
  }
  const Host patient{.limits = {Seconds(60), Seconds(60), 64 << 20}};
  EXPECT_THAT(faultIn("name = ('x'):rep(1e6) while true do scene.add{name = name} end", patient),
              HasSubstr("32 MiB"));
  EXPECT_THAT(
      faultIn("t = {} for i = 1, 25 do t = {t, t} end scene.add{attributes = {t = t}}", patient),
      HasSubstr("100000 values"));
}

TEST(Script, StopEndsATrustedScriptAndTheSessionGoesOn) {
  Host host = trusted();
  std::stop_source stop;
  host.print = [&](const std::string&) { stop.request_stop(); };
  Session session(host, site(), Role::kConsole);
  session.setStop(stop.get_token());
  EXPECT_EQ(errorOf(session.evaluate("x = 1 while true do pcall(print) end")).kind,
            ErrorKind::kCancelled);
  session.setStop({});
  ASSERT_OK(session.evaluate("assert(x == 1)"));
}

// Against Lua's own library, which a trusted script has.
TEST(Script, TheConfinedLibraryGivesTheSameAnswers) {
  const auto printedBy = [](Host host) {
    std::string printed;
    host.print = [&](const std::string& line) { printed += line + '\n'; };
    host.limits.step = Seconds(60);
    EXPECT_EQ(faultIn(R"lua(
      local parts = {"a", "b*", ".-", "%a+", "[ab]?", "[^%]a]", "(a*)", "()", "%b()", "%f[b]", "$", "^", "(b)%1", "]"}
      for _ = 1, 1500 do
        local s, p = "", ""
        for _ = 1, 30 do s = s .. ("aabb()]"):sub(math.random(7)):sub(1, 1) end
        for _ = 1, math.random(7) do p = p .. parts[math.random(#parts)] end
        local function said(ok, ...) return ok and table.concat({...}, " ") end
        print(said(pcall(string.find, s, p)), said(pcall(string.gsub, s, p, string.upper)))
      end
      local t = {3, 1, 2}
      table.insert(t, 7) table.insert(t, 2, 9) table.sort(t) table.move(t, 1, 3, 2)
      print(table.remove(t), table.remove(t, 1), table.remove({}), table.concat(t, ","), table.unpack(t, 2))
      print(coroutine.wrap(function(a) return a + 1, 2 end)(1), xpcall(error, string.upper, "x", 0))
    )lua",
                      host),
              "");
    return printed;
  };
  EXPECT_TRUE(printedBy({}) == printedBy(trusted()));
}

}  // namespace
}  // namespace tellurion::script
