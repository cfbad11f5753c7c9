#include "apps/viewer/tools/symbol_shelf.h"

#include <QPixmapCache>

#include "apps/viewer/preferences.h"
#include "assets/symbols.h"

namespace tellurion::viewer {
namespace {

constexpr std::size_t kRecentKept = 6;
constexpr const char* kRecentKey = "recentSymbols";
constexpr double kPointsAtScaleOne = 32;

}  // namespace

SymbolShelf::SymbolShelf(const Plan& plan) : plan_(plan) {
  for (const QString& code : preferences().value(kRecentKey).toStringList().mid(0, kRecentKept)) {
    recent_.push_back(code.toStdString());
  }
}

Result<std::string> SymbolShelf::addImage(const std::filesystem::path& file) {
  auto bytes = readFile(file);
  if (!bytes) return failure(bytes);
  if (const auto drawn = drawImageSymbol(*bytes, 1); !drawn) {
    return fail(drawn.error().kind, "{}: {}", file.filename().string(), drawn.error().message);
  }
  std::string code = std::string(scene::kImageSymbol) + scene::addImage(images_, std::move(*bytes));
  imageNames_[code] = QString::fromStdString(file.stem().string());
  return code;
}

scene::Images SymbolShelf::imagesFor(std::string_view code) const {
  if (!code.starts_with(scene::kImageSymbol)) return {};
  code.remove_prefix(scene::kImageSymbol.size());
  for (const scene::Images* images : {&plan_.scene()->images, &images_}) {
    if (const auto found = images->find(code); found != images->end()) return {*found};
  }
  return {};
}

QString SymbolShelf::nameOf(const std::string& code) const {
  if (const auto named = imageNames_.find(code); named != imageNames_.end()) return named->second;
  if (code.starts_with(scene::kImageSymbol)) return "Image";
  const auto meaning = meaningOf(code);
  return QString::fromStdString(meaning ? meaning->type : code);
}

QPixmap SymbolShelf::pictureOf(const std::string& code, Rgba colour, int points,
                               double pixelRatio) const {
  const QString key = QString::fromStdString(fmt::format("symbol {} {} {} {} {} {}", code, colour.r,
                                                         colour.g, colour.b, points, pixelRatio));
  QPixmap picture;
  if (QPixmapCache::find(key, &picture)) return picture;

  const scene::Images images = imagesFor(code);
  const auto draw = [&](double scale) {
    return images.empty() ? drawSymbol(code, colour, scale)
                          : drawImageSymbol(*images.begin()->second, scale);
  };
  const double pixels = points * pixelRatio, scale = pixels / kPointsAtScaleOne;
  auto drawn = draw(scale);
  if (!drawn) return {};
  // Drawn again, since shrinking it would blur it.
  const int side = std::max(drawn->image.width, drawn->image.height);
  if (side > pixels) drawn = draw(scale * pixels / side);
  if (!drawn) return {};

  const Image& image = drawn->image;
  picture = QPixmap::fromImage(QImage(reinterpret_cast<const uchar*>(image.pixels.data()),
                                      image.width, image.height, QImage::Format_RGBA8888)
                                   .convertToFormat(QImage::Format_ARGB32_Premultiplied));
  picture.setDevicePixelRatio(pixelRatio);
  QPixmapCache::insert(key, picture);
  return picture;
}

void SymbolShelf::noteUse(const std::string& code) {
  if (!recent_.empty() && recent_.front() == code) return;
  images_.merge(imagesFor(code));  // It stays at hand when another plan is opened.
  std::erase(recent_, code);
  recent_.insert(recent_.begin(), code);
  if (recent_.size() > kRecentKept) recent_.pop_back();

  QStringList builtIn;
  for (const std::string& each : recent_) {
    if (!each.starts_with(scene::kImageSymbol)) builtIn += QString::fromStdString(each);
  }
  preferences().setValue(kRecentKey, builtIn);
}

}  // namespace tellurion::viewer
