#include "live/interest/sky.h"

#include <glm/geometric.hpp>

#include "scene/limits.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;
using Kind = astro::CelestialBody::Kind;

constexpr auto kTruthInterval = 250ms, kSoonest = 100ms;
constexpr double kPixels = 0.6;
constexpr std::size_t kMaxBacklog = 64 << 10, kMaxMessageBytes = 32 << 10;
constexpr std::uint64_t kMaxBodies = 1 << 21;

enum class BodyRecord : std::uint8_t { kMove, kDescribe, kDrop };

BodySample readSample(WireReader& in, scene::Time time) {
  return {time, {in.real(), in.real(), in.real()}, {in.single(), in.single(), in.single()}};
}

// Returns it as the client will have it.
BodySample writeSample(WireWriter& out, BodySample sample) {
  for (int axis = 0; axis < 3; ++axis) out.real(sample.position[axis]);
  for (int axis = 0; axis < 3; ++axis) out.single(sample.velocity[axis]);
  WireReader in(ByteSpan(out.bytes).last(3 * sizeof(double) + 3 * sizeof(float)));
  return readSample(in, sample.time);
}

}  // namespace

glm::dvec3 BodySample::at(scene::Time then) const {
  const double seconds = (then - time).count();
  const double radius = glm::length(position);
  if (radius == 0) return velocity * seconds;
  const glm::dvec3 out = position / radius;
  const double climb = glm::dot(velocity, out);
  const glm::dvec3 across = velocity - out * climb;
  const double speed = glm::length(across);
  const double angle = speed * seconds / radius;
  return (out * std::cos(angle) + across * (speed > 0 ? std::sin(angle) / speed : 0)) *
         (radius + climb * seconds);
}

SkyTruth::SkyTruth(std::shared_ptr<const astro::SolarSystem> system) : system_(std::move(system)) {
  for (const astro::CelestialBody& body : system_->bodies()) {
    const astro::CelestialBody* parent = system_->parentOf(body);
    parents.push_back(parent ? parent - system_->bodies().data() : 0);
  }
}

std::vector<BodySample> SkyTruth::samplesAt(scene::Time time) const {
  const auto states = system_->statesFrom(system_->bodies()[0], astro::ttOf(time));
  std::vector<BodySample> samples;
  for (std::size_t body = 0; body < states.size(); ++body) {
    const auto& parent = states[parents[body]];
    samples.push_back({time, (states[body].position - parent.position).xyz,
                       (states[body].velocity - parent.velocity).xyz});
  }
  return samples;
}

std::uint64_t SkyTruth::advance(const Moment& moment) {
  const bool jumped = moment.rate != last_.rate || moment.time < last_.time ||
                      moment.time - last_.time > lookAheadOf(moment);
  if (version_ > 0 && !jumped && moment.now - last_.now < kTruthInterval) return version_;
  last_ = moment;
  present = samplesAt(moment.time);
  next = samplesAt(moment.time + lookAheadOf(moment));
  return ++version_;
}

void SkySubscriber::setSight(const Sight& sight, const scene::Home& home) {
  sight_ = sight;
  body_ = sight.camera && !sight.camera->body.empty() ? sight.camera->body : home.name;
  version_ = 0;
}

std::vector<double> SkySubscriber::tolerancesIn(const SkyTruth& truth, std::size_t centre) const {
  const auto bodies = truth.system().bodies();
  const astro::Vector<astro::Fixed> fixed{bodies[centre].ellipsoid.toEcef(sight_.camera->position)};
  const glm::dvec3 eye =
      (truth.system().orientationOf(bodies[centre], truth.present[0].time) * fixed).xyz;
  std::vector<glm::dvec3> places(bodies.size(), glm::dvec3(0));
  for (std::size_t body = 1; body < bodies.size(); ++body)
    places[body] = places[truth.parents[body]] + truth.present[body].position;

  std::vector<double> tolerances(bodies.size(), HUGE_VAL);
  std::vector<std::size_t> chain;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const double radius = bodies[body].ellipsoid.equatorialRadius;
    const double distance = glm::distance(places[body] - places[centre], eye);
    const double pixel = sight_.pixelRadians() * std::max(distance - radius, 0.01 * distance);
    // Stars and planets are marked at any distance, and a moon once it stands clear of its planet.
    const Kind kind = bodies[body].kind;
    const double size =
        kind == Kind::kMoon ? glm::length(truth.present[body].position) : 2 * radius;
    if (kind > Kind::kDwarfPlanet && size < pixel * (sent_.contains(body) ? 0.5 : 1) &&
        body != centre)
      continue;

    // Its error is the sum of those of the samples that lead to it from the centre.
    chain.clear();
    for (std::size_t a = body, b = centre; a != b;) {
      std::size_t& later = a > b ? a : b;
      chain.push_back(std::exchange(later, truth.parents[later]));
    }
    for (const std::size_t link : chain)
      tolerances[link] = std::min(tolerances[link], kPixels * pixel / double(chain.size()));
  }
  tolerances[0] = scene::kLargest;
  return tolerances;
}

std::size_t SkySubscriber::serve(SkyTruth& truth, const Moment& moment, MessageSink& sink) {
  if (moment.now - served_ < kSoonest || sink.backlog(Lane::kPicture) > kMaxBacklog) return 0;
  const std::uint64_t version = truth.advance(moment);
  if (std::exchange(version_, version) == version) return 0;
  served_ = moment.now;
  const auto found = truth.system().find(body_);
  if (!found) return 0;
  const auto bodies = truth.system().bodies();
  const std::size_t centre = *found - bodies.data();
  const std::vector<double> tolerances = tolerancesIn(truth, centre);

  WireWriter out(ToClient::kBodies);
  // The client starts afresh, as it must on a new link.
  out.fixed(!centre_, 1).count(centre);
  writeTime(out, truth.present[0].time);
  std::size_t records = 0;
  for (std::size_t body = 0; body < bodies.size() && out.bytes.size() < kMaxMessageBytes; ++body) {
    const auto known = sent_.find(body);
    const auto isOff = [&](const BodySample& sample) {
      return glm::distance(known->second.at(sample.time), sample.position) > tolerances[body];
    };
    if (std::isinf(tolerances[body])) {
      if (sent_.erase(body) == 0) continue;
      out.fixed(std::uint8_t(BodyRecord::kDrop), 1).count(body);
    } else if (known == sent_.end()) {
      out.fixed(std::uint8_t(BodyRecord::kDescribe), 1).count(body).count(truth.parents[body]);
      out.text(tamed(bodies[body].name, kMaxNameBytes))
          .single(bodies[body].ellipsoid.equatorialRadius);
      sent_[body] = writeSample(out, truth.present[body]);
    } else if (isOff(truth.present[body]) || isOff(truth.next[body])) {
      known->second = writeSample(out.fixed(std::uint8_t(BodyRecord::kMove), 1).count(body),
                                  truth.present[body]);
    } else {
      continue;
    }
    ++records;
  }
  if (std::exchange(centre_, centre) != centre || records > 0) sink.send(Lane::kPicture, out.bytes);
  return records;
}

void SkyPicture::read(WireReader& in) {
  if (in.fixed(1) != 0) bodies_.clear();
  centre_ = in.count();
  const scene::Time time = readTime(in);
  while (in.more()) {
    const auto record = in.kind<BodyRecord>();
    const std::uint64_t body = in.count();
    in.expect(body < kMaxBodies);
    if (record == BodyRecord::kDrop) {
      bodies_.erase(body);
      continue;
    }
    Known& known = bodies_[body];
    if (record == BodyRecord::kDescribe) {
      known.parent = in.count();
      known.name = tamed(in.text(), kMaxNameBytes);
      known.radiusMetres = in.single();
    }
    known.sample = readSample(in, time);
  }
}

std::vector<SeenBody> SkyPicture::bodiesAt(scene::Time time) const {
  std::map<std::uint64_t, glm::dvec3> places;  // A parent comes before its children.
  for (const auto& [index, body] : bodies_) {
    const auto parent = places.find(body.parent);
    places[index] =
        body.sample.at(time) + (parent == places.end() ? glm::dvec3(0) : parent->second);
  }
  std::vector<SeenBody> seen;
  const auto centre = places.find(centre_);
  if (centre == places.end()) return seen;
  for (const auto& [index, body] : bodies_)
    seen.push_back({body.name, body.radiusMetres, {places[index] - centre->second}});
  return seen;
}

}  // namespace tellurion::live
