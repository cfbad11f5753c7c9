// The solar system's bodies, as the server has them, kept within a pixel for each client. A body
// goes as its state from its parent, so that it is as exact at Neptune as at the Earth.
#pragma once

#include <map>

#include "astro/solar_system.h"
#include "live/interest/entity_table.h"
#include "live/transport/link.h"

namespace tellurion::live {

// From its parent. It is predicted to go on turning, and climbing, at the rates that it has.
struct BodySample {
  scene::Time time;
  glm::dvec3 position{0}, velocity{0};

  glm::dvec3 at(scene::Time then) const;
};

// What all the clients' skies are judged against. It works only when it is asked.
class SkyTruth {
 public:
  explicit SkyTruth(std::shared_ptr<const astro::SolarSystem> system);

  // Returns a number that changes whenever the samples do.
  std::uint64_t advance(const Moment& moment);

  const astro::SolarSystem& system() const { return *system_; }
  std::vector<std::size_t> parents;       // Of each body. The Sun is its own.
  std::vector<BodySample> present, next;  // `next` is one look-ahead later.

 private:
  std::vector<BodySample> samplesAt(scene::Time time) const;

  std::shared_ptr<const astro::SolarSystem> system_;
  Moment last_;
  std::uint64_t version_ = 0;
};

// On the server, for one client.
class SkySubscriber {
 public:
  void setSight(const Sight& sight, const scene::Home& home);
  bool wantsBodies() const {
    return sight_.camera && (sight_.bodies || !sight_.camera->body.empty());
  }
  // Returns how many bodies it sent.
  std::size_t serve(SkyTruth& truth, const Moment& moment, MessageSink& sink);

 private:
  // Of each body's sample, in metres. It is infinite for one that is not wanted.
  std::vector<double> tolerancesIn(const SkyTruth& truth, std::size_t centre) const;

  Sight sight_;
  std::string body_;
  std::uint64_t version_ = 0;
  Instant served_;
  std::optional<std::size_t> centre_;
  std::map<std::size_t, BodySample> sent_;
};

struct SeenBody {
  std::string name;
  double radiusMetres = 0;
  astro::Vector<astro::Icrf> position;
};

// On the client.
class SkyPicture {
 public:
  void read(WireReader& in);  // The rest of a kBodies message.
  std::vector<SeenBody> bodiesAt(scene::Time time) const;

 private:
  struct Known {
    std::string name;
    double radiusMetres = 0;
    std::uint64_t parent = 0;
    BodySample sample;
  };
  std::map<std::uint64_t, Known> bodies_;
  std::uint64_t centre_ = 0;
};

}  // namespace tellurion::live
