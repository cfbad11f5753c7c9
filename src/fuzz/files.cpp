// The readers that take a file.
#include <fstream>

#include "astro/spk_kernel.h"
#include "engine/place_search.h"
#include "feeds/recording/player.h"
#include "fuzz/target.h"
#include "io/exchange/exchange.h"
#include "io/models/model_file.h"
#include "scene/scene_file.h"
#include "testing/support.h"

namespace tellurion::fuzz {
namespace {

namespace fs = std::filesystem;

// By default its seeds are the samples with that extension.
Target ofFiles(const std::string& name, const std::string& extension, bool (*read)(const fs::path&),
               std::vector<Bytes> seeds = {}) {
  const auto throughFile = [=](ByteSpan bytes) {
    static const TemporaryFolder kFolder;
    const fs::path file = kFolder / ("input" + extension);
    std::ofstream(file, std::ios::binary) << textIn(bytes);
    return read(file);
  };
  return {name, throughFile, seeds.empty() ? samplesOf(extension) : std::move(seeds)};
}

// What opens must be fit to save, and what is saved must open.
bool survivesSaving(const Result<scene::Scene>& read, const fs::path& file) {
  if (read) valueOf(scene::parseScene(scene::sceneText(*read, file.parent_path()), file));
  return read.has_value();
}

bool imports(const fs::path& file) {
  return survivesSaving(importFile(file, {}, ignoreWarning), file);
}

// The stored scene has every kind of item, and so makes a richer seed than any sample.
Target ofWrittenFormat(const std::string& name) {
  const TemporaryFolder folder;
  const fs::path file = folder / ("seed." + name);
  std::vector<Bytes> seeds = samplesOf("." + name);
  for (const Bytes& text : samplesOf(".tellurion")) {
    if (exportFile(valueOf(scene::parseScene(textIn(text), file)), file, {}, ignoreWarning))
      seeds.push_back(valueOf(readFile(file)));
  }
  return ofFiles(name, "." + name, imports, seeds);
}

bool readsScene(const fs::path& file) {
  return survivesSaving(scene::loadScene(file), file);
}

bool readsModel(const fs::path& file) {
  return readModel(file, {.within = file.parent_path()}).has_value();
}

bool readsPlaces(const fs::path& file) {
  const auto gazetteer = openGazetteer(file, ignoreWarning);
  return gazetteer && findPlaces(**gazetteer, {"a"});
}

bool playsRecording(const fs::path& file) {
  const auto recording = feeds::Recording::open(file, ignoreWarning);
  if (!recording) return false;
  (*recording)->forEachEvent([](const feeds::RecordedEvent&) {});
  feeds::PlanPlayer(*recording).seek((*recording)->period().end);
  feeds::PicturePlayer picture(*recording);
  picture.seek((*recording)->period().end);
  picture.layer();
  return true;
}

bool readsKernel(const fs::path& file) {
  const auto kernel = astro::SpkKernel::open(file, ignoreWarning);
  return kernel && std::ranges::all_of((*kernel)->segments(), [&](const astro::SpkSegment& part) {
           return (*kernel)->stateOf(part, part.firstSecond) &&
                  (*kernel)->stateOf(part, part.lastSecond);
         });
}

// A file record, a summary record, a record of names, and one segment of type 2 with one record.
Bytes smallKernel() {
  WireWriter out;
  const auto padTo = [&](std::size_t size) { out.bytes.resize(size, ' '); };
  out.raw(bytesIn("DAF/SPK ")).fixed(2, 4).fixed(6, 4);
  padTo(76);
  out.fixed(2, 4).fixed(2, 4).fixed(397, 4).raw(bytesIn("LTL-IEEE"));
  out.bytes.resize(1024);
  for (const double number : {0, 0, 1, 0, 100}) out.real(number);
  for (const int number : {499, 10, 1, 2, 385, 396}) out.fixed(number, 4);
  padTo(3072);
  for (const double number : {50, 50, 1, 2, 3, 4, 5, 6, 0, 100, 8, 1}) out.real(number);
  return out.bytes;
}

constexpr std::string_view kGltf = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"name":"a","children":[1],"mesh":0,"skin":0},{"translation":[1,0,0],"rotation":[0,0,0,1]}],
"skins":[{"joints":[1]}],"meshes":[{"primitives":[{"material":0,"indices":1,"mode":4,
"attributes":{"POSITION":0,"NORMAL":0,"JOINTS_0":3,"WEIGHTS_0":4}}]}],
"materials":[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],
"animations":[{"channels":[{"sampler":0,"target":{"node":1,"path":"translation"}}],
"samplers":[{"input":2,"output":0,"interpolation":"LINEAR"}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"},
{"bufferView":0,"byteOffset":4,"componentType":5126,"count":3,"type":"SCALAR"},
{"bufferView":0,"componentType":5121,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":12,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"}],
"bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":3}],
"buffers":[{"byteLength":39,
"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAEC"}]})";

Bytes glbOf(std::string_view json) {
  const std::string padded = std::string(json).append(-json.size() % 4, ' ');
  WireWriter out;
  out.raw(bytesIn("glTF")).fixed(2, 4).fixed(20 + padded.size(), 4);
  return out.fixed(padded.size(), 4).raw(bytesIn("JSON")).raw(bytesIn(padded)).bytes;
}

}  // namespace

std::vector<Target> fileTargets() {
  std::vector<Target> targets;
  for (const char* name : {"kml", "gpx", "geojson", "csv", "cot"})
    targets.push_back(ofWrittenFormat(name));
  for (const std::string name : {"czml", "tle", "json", "nmea"})
    targets.push_back(ofFiles(name == "json" ? "omm" : name, "." + name, imports));
  targets.insert(
      targets.end(),
      {ofFiles("scene", ".tellurion", readsScene), ofFiles("obj", ".obj", readsModel),
       ofFiles("gltf", ".gltf", readsModel, seedsOf({kGltf})),
       ofFiles("glb", ".glb", readsModel, {glbOf(kGltf)}),
       ofFiles("places", ".txt", readsPlaces,
               seedsOf({"name,lat,lon,kind,population\nAlm,47.1,11.2,hut,3\n",
                        "1\tAlm\tAlm\tAlpe,Alp\t47.1\t11.2\tP\tPPL\tAT\t\t07\t\t\t\t300\t\t900\t"
                        "Europe/Vienna\t2020-01-01\n"})),
       ofFiles("recording", ".tellurec", playsRecording),
       ofFiles("spk", ".bsp", readsKernel, {smallKernel()})});
  return targets;
}

}  // namespace tellurion::fuzz
