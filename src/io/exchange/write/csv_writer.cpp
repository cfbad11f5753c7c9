#include <algorithm>

#include "base/wire.h"
#include "io/exchange/number_text.h"
#include "io/exchange/wkt.h"
#include "io/exchange/write/columns.h"
#include "io/exchange/write/exporter.h"
#include "io/tables/csv_cells.h"

namespace tellurion {
namespace {

// A row is written before it is known how many columns the later ones will bring.
class Writer {
 public:
  Writer(char delimiter, std::size_t likelyBytes) : delimiter_(delimiter) {
    body_.reserve(likelyBytes);
  }

  void add(const Outgoing& feature) {
    const std::span<const std::size_t> columns = columns_.of(feature);
    cells_.assign(columns_.titles().size(), {});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!isBlank(feature.values[i])) cells_[columns[i]] = feature.values[i].text;
    }
    const bool placed = feature.isPoint() || feature.item->as<scene::Ring>() != nullptr;
    const LatLon place = (feature.isPoint() ? feature.figure.points[0] : feature.centre).place;
    appendCell(body_, cells_[0]);
    for (const double degrees : {place.lat.degrees, place.lon.degrees}) {
      body_ += delimiter_;
      if (placed) appendNumber(body_, degrees, kPartsInDegree);
    }
    for (std::size_t i = 1; i < cells_.size(); ++i) appendCell(body_ += delimiter_, cells_[i]);
    const std::size_t cellsEnd = body_.size();
    if (!feature.isPoint()) appendCell(body_, wktOf(feature, hasHeights(feature.figure)));
    anyShape_ |= !feature.isPoint();
    rows_.push_back({cells_.size(), cellsEnd, body_.size()});
  }

  std::string finish() const {
    const std::vector<std::string>& titles = columns_.titles();
    std::string text = fmt::format("name{0}lat{0}lon", delimiter_);
    text.reserve(body_.size() + rows_.size() * 4);
    for (std::size_t i = 1; i < titles.size(); ++i) appendCell(text += delimiter_, titles[i]);
    if (anyShape_) (text += delimiter_) += "WKT";
    text += '\n';
    std::size_t start = 0;
    for (const Row& row : rows_) {
      text.append(body_, start, row.cellsEnd - start);
      text.append(titles.size() - row.cells + (anyShape_ ? 1 : 0), delimiter_);
      text.append(body_, row.cellsEnd, row.end - row.cellsEnd) += '\n';
      start = row.end;
    }
    return markedAsUtf8(std::move(text));
  }

 private:
  struct Row {
    std::size_t cells, cellsEnd, end;
  };

  char delimiter_;
  Columns columns_{{"lat", "lon", "wkt"}};
  std::vector<std::string_view> cells_;
  std::string body_;
  std::vector<Row> rows_;
  bool anyShape_ = false;
};

}  // namespace

Result<> writeCsv(Exporter& exporter) {
  Writer writer(extensionOf(exporter.file) == ".tsv" ? '\t' : ',', exporter.likelyBytes());
  exporter.forEach({.heightColumn = true, .measuredTimes = true},
                   [&](const Outgoing& feature) { writer.add(feature); });
  return exporter.write(bytesIn(writer.finish()));
}

}  // namespace tellurion
