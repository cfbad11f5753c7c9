// The only inputs that use the network: those that the user names as an address or a service.
#include "base/text.h"
#include "engine/openers/opener.h"
#include "net/http_source.h"
#include "net/url.h"
#include "net/url_template.h"
#include "net/web_cache.h"
#include "net/web_store.h"

namespace tellurion {
namespace {

// Servers do not say how deep they go. Where one ends sooner, its last tiles are enlarged.
constexpr std::uint32_t kUsualLastZoom = 19, kUsualLastZoomOfHeights = 15;
constexpr std::uint32_t kUsualLastZoomOfVectors = 14;

bool isService(InputForm form) {
  return form == InputForm::kWms || form == InputForm::kWmts;
}

bool isOnTheWeb(const InputSpec& spec) {
  return isUrl(spec.path) || isService(spec.form);
}

InputForm formOf(const InputSpec& spec) {
  if (spec.form != InputForm::kAny || isUrlTemplate(spec.path)) return spec.form;
  const std::string url = lowerCase(spec.path);
  const auto has = [&](const char* part) { return url.find(part) != std::string::npos; };
  if (has("service=wmts") || has("wmtscapabilities.xml")) return InputForm::kWmts;
  return has("service=wms") ? InputForm::kWms : InputForm::kAny;
}

// `text` is an address, or a description that holds some. A refusal that does not apply to this
// use is kept in `ban`.
Result<> checkBulkUse(std::string_view text, const std::string& name, const OpenContext& context,
                      std::optional<Error>& ban) {
  for (std::size_t at = 0; (at = text.find("://", at + 1)) != std::string_view::npos;) {
    if (!forbidsBulkUse(text.substr(at, text.find_first_of("<\" ", at) - at))) continue;
    ban = Error{ErrorKind::kInvalid,
                name +
                    ": this server's terms forbid downloading its tiles in bulk. For a map to "
                    "take offline, use: tellurion fetch"};
  }
  if (ban && context.options.bulk) return tl::unexpected(*ban);
  return {};
}

Result<OpenedLayer> openTemplate(const InputSpec& spec, const OpenContext& context,
                                 const WebAccess& web) {
  TileService service{spec.path, spec.zooms.value_or(LevelRange{0, kUsualLastZoom}), spec.area};
  if (const std::size_t y = spec.path.find("{y}");
      spec.form == InputForm::kTms && y != std::string::npos) {
    service.pattern.replace(y, 3, "{-y}");
  }
  const auto open = [&] {
    return openTileService(service, web).and_then([&](const auto& store) {
      return layerOfStore(store, withoutKeys(spec.path), spec, context);
    });
  };
  auto layer = open();
  if (!layer || spec.zooms) return layer;
  const bool vectors = layer->store && layer->store->info().format == TileFormat::kVector;
  const std::uint32_t last = vectors ? kUsualLastZoomOfVectors : kUsualLastZoomOfHeights;
  if ((!layer->elevation && !vectors) || layer->summary.zooms->first > last) return layer;
  service.zooms = {layer->summary.zooms->first, last};
  return open();
}

Result<RemoteRaster> serviceOf(const InputSpec& spec, InputForm form, const OpenContext& context,
                               const WebAccess& web, std::optional<Error>& ban) {
  MapService service{.tiled = form == InputForm::kWmts, .address = spec.path, .layer = spec.layer};
  const std::string name = isUrl(spec.path) ? withoutKeys(spec.path) : spec.path;
  if (!isUrl(spec.path)) {
    const auto description = readFile(spec.path);
    if (!description) return failure(description);
    service.address.assign(description->begin(), description->end());
    service.described = true;
  }
  if (auto allowed = checkBulkUse(service.address, name, context, ban); !allowed)
    return failure(allowed);
  service.cache = trimmedServiceCache();
  service.fetch = [web](const std::string& url) -> Result<Bytes> {
    auto response = web.cache->get(*web.client, {url}, {});
    if (!response) return failure(response);
    if (response->status != 200) return tl::unexpected(errorOfStatus(url, response->status));
    return std::move(response->body);
  };
  return RemoteRaster{.name = name, .service = std::move(service)};
}

Result<OpenedInput> openByForm(const InputSpec& spec, const OpenContext& context,
                               std::optional<Error>& ban) {
  const std::string name = withoutKeys(spec.path);
  if (auto allowed = checkBulkUse(spec.path, name, context, ban); !allowed) return failure(allowed);
  const WebAccess web = usualWebAccess(context.options.bulk);
  const auto alone = [](const OpenedLayer& layer) { return OpenedInput{{layer}}; };
  const auto raster = [&](const RemoteRaster& remote) {
    return openRasterInputs({&remote.name, 1}, spec, context, remote);
  };
  if (const InputForm form = formOf(spec); isService(form)) {
    return serviceOf(spec, form, context, web, ban).and_then(raster);
  }
  if (isUrlTemplate(spec.path)) return openTemplate(spec, context, web).map(alone);
  if (extensionOf(name) == ".pmtiles") {
    return openWebPmtiles(spec.path, web)
        .and_then([&](const auto& store) { return layerOfStore(store, name, spec, context); })
        .map(alone);
  }
  return openHttpSource(spec.path, web.client, web.cache).and_then([&](const auto& file) {
    return raster({name, file});
  });
}

Result<OpenedInput> openFromTheWeb(const InputSpec& spec, const OpenContext& context) {
  std::optional<Error> ban;
  Result<OpenedInput> opened = openByForm(spec, context, ban);
  if (!opened) return opened;
  if (!isUrl(spec.path)) opened->paths.push_back(std::filesystem::absolute(spec.path));
  for (OpenedLayer& layer : opened->layers) {
    layer.distant = true;
    layer.bulkBan = ban;
    if (isUrl(spec.path) && isService(formOf(spec))) layer.summary.credit = hostOf(spec.path);
  }
  return opened;
}

}  // namespace

const Opener kWebOpener{isOnTheWeb, openFromTheWeb};

}  // namespace tellurion
