#include "pdf/pdf_writer.h"

#include "base/installation.h"
#include "base/system.h"

namespace tellurion {

Result<std::unique_ptr<PdfWriter>> PdfWriter::open(Sink sink, const std::string& title) {
  static const auto kOpener = loadSymbol(pluginPath("cairo"), "tellurionOpenPdf");
  if (!kOpener) return failure(kOpener);
  return (*static_cast<PdfOpener*>(*kOpener))(std::move(sink), title);
}

}  // namespace tellurion
