#include "engine/pack_job.h"

#include "engine/invented_worlds.h"
#include "engine/pack/job_name.h"
#include "engine/pack/layer_ids.h"
#include "engine/pack/shards.h"
#include "engine/pack/source_pass.h"
#include "engine/scene_inputs.h"
#include "io/pack/pack_sources.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// By kind, from real data.
constexpr std::array kTypicalTileBytes{40e3, 18e3, 25e3};
constexpr double kTypicalBytesPerCell = 0.7, kTypicalTerrariumBytes = 90e3;

// Past this, the list of work alone would fill the memory.
constexpr double kMostTiles = 1e9;

struct OpenedJobs {
  World world;
  std::vector<LayerJob> jobs;
  std::vector<PlaceList> places;
};

bool isRemote(const PackRequest& request) {
  return std::ranges::any_of(request.inputs, [](const std::string& input) {
    return input.find("://") != std::string::npos;
  });
}

// A pack is passed on, so it must not tell of its maker's folders. A mosaic is named "A and B".
std::string withoutFolders(const std::string& name) {
  constexpr std::string_view kAnd = " and ";
  if (name.find("://") != std::string::npos) return name;
  std::error_code ignored;
  const std::size_t split = name.find(kAnd);
  if (split != std::string::npos && !fs::exists(name, ignored)) {
    return withoutFolders(name.substr(0, split)) + std::string(kAnd) +
           withoutFolders(name.substr(split + kAnd.size()));
  }
  const fs::path path = fs::absolute(name, ignored).lexically_normal();
  return path.has_filename() ? path.filename() : path.parent_path().filename();
}

Result<> checkOutput(const PackRequest& request, OutputFormat format, const World& world) {
  const std::string name = request.output.string();
  std::error_code ignored;
  if (fs::is_directory(request.output, ignored)) {
    return fail(ErrorKind::kInvalid, "{}: it is a folder. Name a file for the output.", name);
  }
  if (isInput(world, request.output) || isInput(world, PackWriter::partOf(request.output))) {
    return fail(ErrorKind::kInvalid, "{}: writing it would change an input. Choose another name.",
                name);
  }
  if (request.addToOutput && (format != OutputFormat::kPack || request.shard)) {
    return fail(ErrorKind::kUsage, "{}: only a whole .pack can be added to.", name);
  }
  if (request.shard && format == OutputFormat::kPmtiles) {
    return fail(ErrorKind::kUsage,
                "{}: a shard cannot be PMTiles. Make .mbtiles shards, and join them into .pmtiles.",
                name);
  }
  return {};
}

Result<OpenedJobs> openJobs(const PackRequest& request, OutputFormat format, Workshop& workshop) {
  InputOptions options = request.inputOptions;
  options.builtInEarth = false;
  options.bulk = true;
  auto world = openWorld(request.inputs, options, workshop.faults());
  if (!world) return failure(world);
  if (const auto one = checkOneBody(*world, options); !one) return failure(one);
  if (!world->documents.empty()) {
    if (world->maps.empty()) {
      return fail(
          ErrorKind::kInvalid,
          "{}: it shows no map, and items are not packed. Export them with tellurion convert.",
          request.inputs[0]);
    }
    if (!hasFinestOnTop(world->opened)) {
      workshop.faults()(
          "The scene has coarser elevation over finer, but a pack always has the finest on top.");
    }
  }
  if (request.editLayers) {
    const auto edited = request.editLayers(world->opened, workshop.faults());
    if (!edited) return failure(edited);
  }
  for (OpenedLayer& layer : world->opened) {
    InputSummary& summary = layer.summary;
    const bool asOpened = std::ranges::count(world->inputs, summary.name, &InputSummary::name) > 0;
    if (asOpened && summary.format != kPackFormatName) summary.name = withoutFolders(summary.name);
  }
  const std::vector<OpenedLayer> invented = inventedLayers(*world);
  world->opened.insert(world->opened.begin(), invented.begin(), invented.end());
  auto jobs = format == OutputFormat::kPack ? jobsForPack(world->opened, request, workshop)
                                            : jobForStandardFile(world->opened, request, workshop);
  if (!jobs) return failure(jobs);
  if (const std::string inventor = inventorOf(*world); !inventor.empty()) {
    for (LayerJob& job : *jobs) job.layer.metadata[kInventedBy] = inventor;
  }

  std::vector<PlaceList> places = request.places;
  for (const auto& map : world->maps) {
    const std::string& input = map->specs[0].path;
    const auto pack = isPackFile(input) ? PackFile::open(input).value_or(nullptr) : nullptr;
    for (const PackLayer& layer : pack ? pack->layers() : std::vector<PackLayer>()) {
      if (layer.kind != PackKind::kPlaces) continue;
      auto listed = pack->places(layer);
      if (!listed) return failure(listed);
      const Bounds clip = request.bounds.value_or(Bounds());
      std::erase_if(*listed, [&](const Place& place) { return !clip.contains(place.position); });
      places.push_back({layer.name, layer.credit, std::move(*listed)});
    }
  }
  if (format != OutputFormat::kPack) places.clear();
  if (jobs->empty() && places.empty()) {
    if (std::ranges::all_of(world->maps,
                            [](const auto& map) { return bool(map->input.addition); }) &&
        !world->maps.empty() && !request.bounds) {
      return fail(ErrorKind::kInvalid,
                  "{}: a pack holds maps, and bodies and kernels have none. Use tellurion bundle.",
                  request.output.string());
    }
    return fail(ErrorKind::kInvalid,
                "{}: no input has data within --bounds, which is west,south,east,north. See where "
                "they lie with tellurion info.",
                request.output.string());
  }
  return OpenedJobs{std::move(*world), std::move(*jobs), std::move(places)};
}

Result<> checkSize(std::span<const LayerJob> jobs) {
  for (const LayerJob& job : jobs) {
    const double tiles = countTiles(job.plan);
    if (tiles <= kMostTiles) continue;
    return fail(ErrorKind::kInvalid,
                "{}: it would take about {:.0f} billion tiles, and the limit is one billion. Give "
                "--bounds or --max-level.",
                job.layer.name, tiles / 1e9);
  }
  return {};
}

PackLayer layerOf(const PlaceList& list) {
  PackLayer layer;
  layer.kind = PackKind::kPlaces;
  layer.name = list.name;
  layer.credit = list.credit;
  layer.zooms = {0, 0};
  for (const Place& place : list.places) {
    const auto [lat, lon] = place.position;
    const Bounds point = Bounds::between(lon.degrees, lat.degrees, lon.degrees, lat.degrees);
    layer.bounds = &place == list.places.data() ? point : united(layer.bounds, point);
  }
  layer.extent = layer.bounds;
  return layer;
}

// Runs `work` on the output's part, and decides what is left of that if it fails.
Result<PackReport> writeOutput(const PackRequest& request, OutputFormat format, const JobName& name,
                               bool adding, Workshop& workshop, const ProgressSink& progress,
                               const std::function<Result<>(PackWriter&)>& work) {
  const auto started = PackWriter::start(request.output, name, adding);
  if (!started) return failure(started);
  PackWriter& writer = **started;
  workshop.beStrict();
  auto report =
      work(writer).and_then([&] { return deliver(request, format, writer, workshop, progress); });
  if (report) return report;
  // A mended input makes it another job, but a server's fault may pass.
  const bool hopeless =
      (workshop.hasBadInput() && !isRemote(request)) || report.error().kind == ErrorKind::kInvalid;
  if (hopeless) {
    writer.discard();
  } else {
    writer.suspend();
  }
  return report;
}

Result<> finishLayers(const PackRequest& request, std::span<const LayerJob> jobs,
                      PackWriter& writer, Workshop& workshop) {
  Result<> done = buildPendingBlocks(writer, workshop);
  for (const LayerJob& job : jobs) {
    if (!done || !job.copied || formatOf(request.output) != OutputFormat::kPack) continue;
    // Most names are in the deepest tiles.
    const bool cut = job.plan.lastLevel[0] < job.copied->zooms().last && !isRemote(request) &&
                     !request.addToOutput;
    done = collectPlaces(job.layer.id, cut ? job.copied.get() : nullptr, writer, workshop);
  }
  return done;
}

Result<PackReport> packInputs(const PackRequest& request, OutputFormat format, Workshop& workshop,
                              const ProgressSink& progress) {
  auto opened = openJobs(request, format, workshop);
  if (!opened) return failure(opened);
  if (auto checked = checkOutput(request, format, opened->world); !checked) return failure(checked);
  if (auto checked = checkSize(opened->jobs); !checked) return failure(checked);

  std::error_code ignored;
  const bool adding = request.addToOutput && fs::exists(request.output, ignored);
  std::vector<PackLayer> earlier, placeLayers;
  if (adding) {
    const auto pack = PackFile::open(request.output);
    if (!pack) return failure(pack);
    if ((*pack)->shard()) {
      return fail(ErrorKind::kInvalid, "{}: a shard cannot be added to.", request.output.string());
    }
    earlier = (*pack)->layers();
    opened->world.paths.push_back(request.output);
  }
  std::ranges::transform(opened->places, std::back_inserter(placeLayers), layerOf);
  std::vector<PackLayer*> added;
  for (LayerJob& job : opened->jobs) {
    job.layer.zooms = {0, job.plan.lastLevel[0]};
    added.push_back(&job.layer);
  }
  for (PackLayer& layer : placeLayers) added.push_back(&layer);
  const std::vector<int> replaced = assignIds(added, earlier);

  std::vector<fs::path> paths = opened->world.paths;
  std::ranges::copy_if(opened->world.documents, std::back_inserter(paths),
                       [](const fs::path& path) { return isSceneInput({path}); });
  const JobName name = nameJob(request, opened->jobs, paths);
  return writeOutput(request, format, name, adding, workshop, progress, [&](PackWriter& writer) {
    Result<> done;
    for (const int id : replaced) done = writer.removeLayer(id);
    for (const PackLayer* layer : added) done = writer.putLayer(*layer);
    for (std::size_t i = 0; i < placeLayers.size(); ++i) {
      done = writer.replacePlaces(placeLayers[i].id, opened->places[i].places);
    }
    const Shard shard = request.shard.value_or(Shard());
    if (done) done = readSources(opened->jobs, shard, writer, workshop, progress);
    return done && !request.shard ? finishLayers(request, opened->jobs, writer, workshop) : done;
  });
}

Result<PackReport> packShards(const PackRequest& request, OutputFormat format, const Shards& shards,
                              Workshop& workshop, const ProgressSink& progress) {
  World world;
  world.paths.assign(request.inputs.begin(), request.inputs.end());
  if (auto checked = checkOutput(request, format, world); !checked) return failure(checked);
  if (request.shard || request.addToOutput) {
    return fail(ErrorKind::kUsage, "Shards are joined into a new, whole file: leave out --shard.");
  }
  const std::vector<PackLayer>& layers = shards[0]->layers();
  // Only the shards of a standard file have its metadata. Others are joined first, then converted.
  if (format != OutputFormat::kPack &&
      (layers.size() != 1 || !layers[0].metadata.contains("type"))) {
    PackRequest joining = request, converting = request;
    joining.output += ".joined.pack";
    converting.inputs = {joining.output.string()};
    auto report = packShards(joining, OutputFormat::kPack, shards, workshop, progress);
    if (!report) return report;
    report = packInputs(converting, format, workshop, progress);
    std::error_code ignored;
    fs::remove(joining.output, ignored);
    return report;
  }
  const JobName name = nameJob(request, {}, world.paths);
  return writeOutput(request, format, name, false, workshop, progress, [&](PackWriter& writer) {
    Result<> done = joinShards(shards, writer, workshop, progress).and_then([&] {
      return buildPendingBlocks(writer, workshop);
    });
    for (const PackLayer& layer : layers) {
      if (!done || format != OutputFormat::kPack) break;
      done = layer.kind == PackKind::kPlaces
                 ? shards[0]->places(layer).and_then([&](const std::vector<Place>& places) {
                     return writer.replacePlaces(layer.id, places);
                   })
                 : collectPlaces(layer.id, nullptr, writer, workshop);
    }
    return done;
  });
}

}  // namespace

Result<PackEstimate> estimatePack(const PackRequest& request, const WarningSink& warn) {
  const auto format = request.output.empty() ? OutputFormat::kPack : formatOf(request.output);
  if (!format) return failure(format);
  Workshop workshop(1, {}, warn);
  const auto opened = openJobs(request, *format, workshop);
  if (!opened) return failure(opened);
  double tiles = 0, bytes = 0;
  for (const LayerJob& job : opened->jobs) {
    const PackLayer& layer = job.layer;
    const double count = countTiles(job.plan);
    const bool terrarium = layer.kind == PackKind::kElevation && !layer.bordered;
    tiles += count;
    bytes += count *
             (terrarium ? kTypicalTerrariumBytes : kTypicalTileBytes[static_cast<int>(layer.kind)]);
    if (!layer.grid) continue;
    for (const Window& file : layer.grid->files)
      bytes += kTypicalBytesPerCell * file.width * file.height;
  }
  return PackEstimate{static_cast<std::uint64_t>(tiles), static_cast<std::uint64_t>(bytes)};
}

Result<PackReport> runPack(const PackRequest& request, const WarningSink& warn,
                           const ProgressSink& progress, const std::stop_token& stop) {
  const auto format = formatOf(request.output);
  if (!format) return failure(format);
  const auto shards = openShards(request.inputs);
  if (!shards) return failure(shards);
  Workshop workshop(request.threads, stop, warn);
  if (shards->empty()) return packInputs(request, *format, workshop, progress);
  if (warn && (request.bounds || request.maxLevel < kMaxLevel)) {
    warn("Shards are joined as they were made: --bounds and --max-level change nothing now.");
  }
  PackRequest whole = request;
  whole.bounds.reset();
  whole.maxLevel = kMaxLevel;
  return packShards(whole, *format, *shards, workshop, progress);
}

}  // namespace tellurion
