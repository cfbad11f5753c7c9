#include "live/cot/attachment.h"

#include "scene/animation.h"

namespace tellurion::live {

CotAttachment::CotAttachment(CotRelay& relay, Server& server) : relay_(relay), server_(server) {
  using Reports = std::span<const feeds::Report>;
  tap_ = server.addTap(
      {.began = [&relay](const auto&, Reports picture, scene::Time) { relay.publish(picture); },
       .reported =
           [&relay](Reports reports, const void* source, scene::Time) {
             if (source != &relay) relay.publish(reports);
           }});
  relay.start(
      {.report =
           [&](std::vector<feeds::Report> reports) { server.report(std::move(reports), &relay); },
       .plan =
           [&server] {
             const scene::Time time = server.time();
             return std::pair(
                 *scene::sceneAt(std::make_shared<const scene::Scene>(server.scene()), time), time);
           }});
}

CotAttachment::~CotAttachment() {
  relay_.stop();
  server_.removeTap(tap_);
}

}  // namespace tellurion::live
