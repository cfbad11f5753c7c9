#include "feeds/cot/cot_decoder.h"

#include "feeds/cot/event.h"

namespace tellurion::feeds {
namespace {

class CotDecoder : public Decoder {
 public:
  void feed(std::string_view bytes, scene::Time received, std::vector<Report>& reports) override {
    splitter_.feed(bytes);
    decode(false, received, reports);
  }
  void finish(scene::Time received, std::vector<Report>& reports) override {
    decode(true, received, reports);
  }

 private:
  void decode(bool atEnd, scene::Time received, std::vector<Report>& reports) {
    while (const auto frame = splitter_.next(atEnd)) {
      auto event = cot::eventIn(*frame, received);
      if (event && event->isEcho) event->report.reset();
      ++(!event ? counts.malformed : event->report ? counts.decoded : counts.ignored);
      if (event && event->report) reports.push_back(std::move(*event->report));
    }
  }

  cot::Splitter splitter_;
};

}  // namespace

std::unique_ptr<Decoder> cotDecoder() {
  return std::make_unique<CotDecoder>();
}

}  // namespace tellurion::feeds
