#include "places/place_index.h"

#include "places/name_search.h"
#include "places/search_key.h"

namespace tellurion {
namespace {

// The last block says where the tables are.
struct Contents {
  std::size_t places, regions, names;
};

Bytes indexOf(std::vector<Place> places, const RegionAliases& aliases, bool compact) {
  BlockWriter file(compact ? 19 : 1);
  RegionTableWriter regions(aliases);
  const PlaceTableOptions options{.positionSteps = compact ? 1000 : 1, .otherNames = !compact};
  Column contents;
  contents.addNumber(writePlaceTable(places, options, regions, file));
  contents.addNumber(regions.write(file));

  KeyTableWriter names;
  for (std::uint32_t id = 0; id < places.size(); ++id) {
    const Place place = std::move(places[id]);
    names.add(keyOf(place.name), id, false, true);
    for (const std::string& other : place.otherNames) names.add(keyOf(other), id, true, !compact);
  }
  contents.addNumber(names.write(file));
  file.add({&contents});
  return file.finish();
}

class PlaceIndex : public Gazetteer {
 public:
  PlaceIndex(BlockFile file, const Contents& contents, std::vector<std::string> credits)
      : credits_(std::move(credits)),
        file_(std::move(file)),
        regions_(file_, contents.regions),
        places_(file_, contents.places, regions_),
        names_(file_, contents.names) {}

  std::vector<std::string> credits() const override { return credits_; }

  std::vector<PlaceMatch> search(const PlaceQuery& query) const override {
    return searchNames(query, names_, places_, regions_);
  }

  std::vector<Place> prominentIn(const TileKey& tile, std::size_t limit) const override {
    std::vector<Place> places;
    for (const auto id : places_.prominentIn(tile, limit)) places.push_back(places_.place(id));
    return places;
  }

 private:
  std::vector<std::string> credits_;
  BlockFile file_;
  RegionTable regions_;
  PlaceTable places_;
  KeyTable names_;
};

class BytesInMemory : public ByteSource {
 public:
  explicit BytesInMemory(Bytes bytes) : bytes_(std::move(bytes)) { bytes_.shrink_to_fit(); }

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return bytes_.size(); }

 private:
  Result<Bytes> readInside(ByteRange range) const override {
    const ByteSpan part = ByteSpan(bytes_).subspan(range.offset, range.length);
    return Bytes(part.begin(), part.end());
  }

  std::string name_ = "memory";
  Bytes bytes_;
};

Result<SharedGazetteer> open(std::shared_ptr<const ByteSource> source, const WarningSink& warn,
                             const std::vector<std::string>& credits = {}) {
  return BlockFile::open(std::move(source), warn).map([&](BlockFile file) -> SharedGazetteer {
    BlockReader in = file.read(file.count() - 1);
    const auto block = [&] { return std::min<std::size_t>(in.number(), file.count()); };
    const Contents contents{block(), block(), block()};
    return std::make_shared<PlaceIndex>(std::move(file), contents, credits);
  });
}

}  // namespace

SharedGazetteer indexedPlaces(std::vector<Place> places, const RegionAliases& aliases) {
  return open(std::make_shared<BytesInMemory>(indexOf(std::move(places), aliases, false)), {})
      .value();
}

Bytes compactIndexOf(std::vector<Place> places, const RegionAliases& aliases) {
  return indexOf(std::move(places), aliases, true);
}

Result<SharedGazetteer> openPlaceIndex(const std::filesystem::path& path, const WarningSink& warn,
                                       const std::vector<std::string>& credits) {
  return openByteSource(path).and_then(
      [&](auto source) { return open(std::move(source), warn, credits); });
}

}  // namespace tellurion
