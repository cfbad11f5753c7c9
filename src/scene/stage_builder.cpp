#include "scene/stage_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "scene/footing.h"

namespace tellurion::scene {
namespace {

bool hasCutouts(const assets::Model& model) {
  return std::ranges::any_of(model.materials, [](const assets::Material& material) {
    return material.alpha == assets::Material::Alpha::kMasked;
  });
}

std::uint64_t nextVersion() {
  static std::atomic<std::uint64_t> versions;
  return ++versions;
}

[[gnu::always_inline]] inline Frame operator*(const Frame& outer, const Frame& inner) {
  const glm::dmat3 axes(outer);
  return {axes * inner[0], axes * inner[1], axes * inner[2], axes * inner[3] + outer[3]};
}

void measure(PlacedNode& placed, const Frame& frame) {
  placed.scale = static_cast<float>(std::sqrt(std::max(
      {glm::dot(frame[0], frame[0]), glm::dot(frame[1], frame[1]), glm::dot(frame[2], frame[2])})));
  placed.mirrored = glm::dot(glm::cross(frame[0], frame[1]), frame[2]) < 0;
}

template <class Named>
std::string namesOf(const std::vector<Named>& things) {
  constexpr std::size_t kMost = 30;
  std::string names;
  for (std::size_t i = 0; i < std::min(things.size(), kMost); ++i) {
    if (!things[i].name.empty()) names += (names.empty() ? "" : ", ") + things[i].name;
  }
  return names.empty() ? "none" : names;
}

double clipSecondsAt(const ModelUse& use, const assets::Clip& clip, Seconds elapsed) {
  if (use.clipTime) return use.clipTime->count();
  if (clip.seconds <= 0) return 0;
  const double seconds = elapsed.count() * use.clipSpeed;
  return seconds - clip.seconds * std::floor(seconds / clip.seconds);
}

}  // namespace

std::shared_ptr<const Stage> StageBuilder::at(const std::shared_ptr<const Scene>& scene, Time time,
                                              const StageSources& sources) {
  const bool edited = scene != stage_->scene || sources.modelsVersion != modelsVersion_;
  const bool regrounded = std::exchange(groundVersion_, sources.groundVersion) != groundVersion_;
  const bool later = std::exchange(time_, time) != time;
  if (!edited && members_.empty()) return nullptr;
  if (!edited && !regrounded && !(later && timed_)) return stage_;

  // Whoever holds the last stage keeps it as it is.
  if (stage_.use_count() > 1) {
    if (!spare_ || spare_.use_count() > 1) spare_ = std::make_shared<Stage>();
    *spare_ = *stage_;
    stage_.swap(spare_);
  }
  bool changed = false;
  if (edited) {
    stage_->scene = scene;
    changed = adopt(membersOf(*scene), sources);
    if (members_.empty()) return nullptr;
  }
  for (std::uint32_t index = 0; index < known_.size(); ++index) {
    constexpr std::uint32_t kRun = 32;
    if (index % kRun == 0)
      placeCruising(
          index, std::min<std::uint32_t>(index + kRun, static_cast<std::uint32_t>(known_.size())),
          time, sources);
    Known& known = known_[index];
    known.stale = known.stale || (known.parent < 0 ? regrounded : known_[known.parent].stale) ||
                  (known.timed && (later || edited));
    if (!known.stale) continue;
    place(index, time, sources);
    changed = true;
  }
  for (Known& known : known_) known.stale = false;
  if (changed) stage_->version = nextVersion();
  return stage_;
}

std::vector<StageBuilder::Member> StageBuilder::membersOf(const Scene& scene) {
  std::vector<Member> members;
  members.reserve(members_.size());
  auto earlier = std::exchange(searched_, {});
  for (const FlatLayer& flat : flatLayers(scene)) {
    const ItemList& items = flat.layer->items;
    searched_.insert(earlier.extract(items));
    const auto [entry, fresh] = searched_.try_emplace(items);
    for (std::uint32_t i = 0; fresh && i < items->size(); ++i) {
      if ((*items)[i]->node) entry->second.push_back(i);
    }
    for (const std::uint32_t i : entry->second) {
      members.push_back({(*items)[i], static_cast<float>(flat.opacity), flat.visible, flat.locked});
    }
  }
  return members;
}

// Returns whether any node differs.
bool StageBuilder::adopt(std::vector<Member> members, const StageSources& sources) {
  const auto standsAlike = [](const Member& a, const Member& b) {
    if (a.item == b.item) return true;
    const Node& first = *a.item->node;
    const Node& second = *b.item->node;
    return a.item->id == b.item->id && first.parent == second.parent &&
           (first.model && second.model ? first.model->file == second.model->file
                                        : !first.model && !second.model);
  };
  const Time epoch = stage_->scene->settings.epoch;
  const bool rearranged = sources.modelsVersion != modelsVersion_ || epoch != epoch_ ||
                          !std::ranges::equal(members, members_, standsAlike);
  modelsVersion_ = sources.modelsVersion;
  epoch_ = epoch;
  members.swap(members_);
  if (rearranged) arrange(sources);

  bool changed = rearranged;
  for (std::uint32_t index = 0; index < known_.size(); ++index) {
    const std::uint32_t member = known_[index].member;
    const auto tied = [&](const Member& m) {
      return std::tie(m.item, m.opacity, m.visible, m.locked);
    };
    if (!rearranged && tied(members[member]) == tied(members_[member])) continue;
    describe(index, sources);
    changed = true;
  }
  if (changed) listUses();
  return changed;
}

// Puts parents before their children, and finds the models.
void StageBuilder::arrange(const StageSources& sources) {
  std::unordered_map<Id, std::uint32_t> memberOf;
  for (std::uint32_t i = 0; i < members_.size(); ++i) memberOf.emplace(members_[i].item->id, i);

  auto indices = std::make_shared<std::unordered_map<Id, std::uint32_t>>();
  known_.clear();
  std::vector<bool> reached(members_.size());
  std::vector<std::uint32_t> line;
  for (std::uint32_t first = 0; first < members_.size(); ++first) {
    for (std::uint32_t member = first; !reached[member];) {
      reached[member] = true;
      line.push_back(member);
      const auto parent = memberOf.find(members_[member].item->node->parent);
      if (parent != memberOf.end()) member = parent->second;
    }
    for (; !line.empty(); line.pop_back()) {
      const Item& item = *members_[line.back()].item;
      const auto parent = indices->find(item.node->parent);
      const bool inLoop = parent == indices->end() && memberOf.contains(item.node->parent);
      if (inLoop) {
        warnOnce(sources, fmt::format("\"{}\" is attached to something that is attached to it, so "
                                      "it stands by itself. Give it another parent.",
                                      item.name));
      }
      known_.push_back({.member = line.back(),
                        .parent = parent == indices->end() ? -1 : std::int32_t(parent->second),
                        .followsItem = item.node->parent && parent == indices->end() && !inLoop});
      indices->emplace(item.id, known_.size() - 1);
    }
  }
  stage_->indices = std::move(indices);
  stage_->nodes.assign(known_.size(), {});
  stage_->poses.clear();
  stage_->models.clear();

  models_.clear();
  for (std::uint32_t index = 0; index < known_.size(); ++index) {
    const auto& use = members_[known_[index].member].item->node->model;
    if (!use || !sources.model) continue;
    const auto [entry, fresh] = models_.try_emplace(use->file);
    if (fresh) entry->second = sources.model(use->file);
    if (fresh && entry->second) stage_->models.push_back(entry->second);
    stage_->nodes[index].model = entry->second.get();
  }
}

void StageBuilder::describe(std::uint32_t index, const StageSources& sources) {
  Known& known = known_[index];
  PlacedNode& placed = stage_->nodes[index];
  const Member& member = members_[known.member];
  const Item& item = *member.item;
  const Node& node = *item.node;
  placed.item = &item;
  placed.locked = member.locked;
  known.visible = member.visible && member.opacity > 0 && item.visible;
  known.height = item.clamped ? Position().height : item.position.height;
  known.floats = node.floats;
  known.hangs = node.hangs && known.parent >= 0;
  known.comesAndGoes = static_cast<bool>(item.shownDuring);
  known.parentFromNode = parentFromNode(node);
  known.up = upAt(item.position.place);
  known.legs = Legs::of(item, epoch_);
  known.cruises = known.legs && known.parent < 0 && !known.followsItem && !node.floats;
  known.stale = true;
  // The ground neither scales nor mirrors what stands on it.
  if (known.parent < 0) measure(placed, known.parentFromNode);

  known.clip = nullptr;
  if (const auto& use = node.model) {
    placed.tint = use->tint;
    placed.tint.a = static_cast<std::uint8_t>(std::lround(use->tint.a * double{member.opacity}));
    placed.glow = static_cast<float>(use->glow);
    placed.shadow = use->decal ? ShadowKind::kNone : use->shadow;
    // A volume cannot follow the holes that a map, or a user's material, cuts in a triangle.
    if (placed.shadow == ShadowKind::kVolume && placed.model &&
        (hasCutouts(*placed.model) || !use->material.empty())) {
      placed.shadow = ShadowKind::kMap;
    }
    placed.plain = !use->decal && use->material.empty();
    if (placed.model && use->clip != "none") {
      const std::vector<assets::Clip>& clips = placed.model->clips;
      const auto clip = use->clip.empty()
                            ? clips.begin()
                            : std::ranges::find(clips, use->clip, &assets::Clip::name);
      if (clip != clips.end()) {
        known.clip = &*clip;
      } else if (!use->clip.empty()) {
        warnOnce(sources, fmt::format("{}: it has no animation named \"{}\". It has: {}.",
                                      use->file, use->clip, namesOf(clips)));
      }
    }
  }
  if (known.clip && placed.pose == PlacedNode::kAtRest) {
    placed.pose = static_cast<std::uint32_t>(stage_->poses.size());
    stage_->poses.resize(stage_->poses.size() + placed.model->restPose.size());
  }

  known.socket = -1;
  const assets::Model* carrier = known.parent < 0 ? nullptr : stage_->nodes[known.parent].model;
  if (carrier && !node.socket.empty()) {
    const auto part = std::ranges::find(carrier->parts, node.socket, &assets::Part::name);
    if (part != carrier->parts.end()) {
      known.socket = static_cast<std::int32_t>(part - carrier->parts.begin());
    } else {
      warnOnce(sources, fmt::format("{}: its parent's model has no part named \"{}\". It has: {}.",
                                    item.name.empty() ? "An unnamed item" : '"' + item.name + '"',
                                    node.socket, namesOf(carrier->parts)));
    }
  }
  known.timed = (known.clip && !node.model->clipTime) || item.shownDuring || known.followsItem ||
                (known.parent < 0 && (node.floats || item.shape || moves(*stage_->scene, item)));
}

void StageBuilder::listUses() {
  Stage& stage = *stage_;
  stage.lamps.clear();
  stage.emitters.clear();
  stage.sounds.clear();
  for (std::uint32_t index = 0; index < stage.nodes.size(); ++index) {
    const Node& node = stage.nodes[index].node();
    if (node.lamp) stage.lamps.push_back(index);
    if (node.emitter) stage.emitters.push_back(index);
    if (node.sound) stage.sounds.push_back(index);
  }
  timed_ = std::ranges::any_of(known_, &Known::timed);
}

Frame StageBuilder::footingOf(std::uint32_t index, Time time, const StageSources& sources) {
  Known& known = known_[index];
  const PlacedNode& placed = stage_->nodes[index];
  const Scene& scene = *stage_->scene;
  if (known.parent >= 0) return socketFrame(*stage_, stage_->nodes[known.parent], known.socket);

  const Item* item = placed.item;
  if (known.followsItem) {
    if (const ItemPtr leader = findItem(scene, item->node->parent)) item = leader.get();
  }
  Footing footing{known.up, known.height};
  if (item == placed.item && known.legs) {
    footing.up = known.legs->upAt(scene, *item, time);
    footing.ahead = known.legs->ahead();
  } else if (known.timed) {
    footing = footingAt(scene, *item, time);
  }
  if (known.floats) {
    const double span = placed.model ? placed.model->bounds.radius * placed.node().scale.y : 1;
    footing = afloat(footing, scene.settings, time, span);
  }
  return frameOn(footing, sources.place(footing.up, footing.height));
}

// There may be thousands. Each step waits for the last, so the processor gains by taking one step
// for several nodes in turn.
void StageBuilder::placeCruising(std::uint32_t first, std::uint32_t last, Time time,
                                 const StageSources& sources) {
  const auto forEach = [&](const auto& step) {
    for (std::uint32_t index = first; index < last; ++index) {
      if (known_[index].cruises) step(known_[index], stage_->nodes[index]);
    }
  };
  forEach([&](Known& known, const PlacedNode& placed) {
    known.up = known.legs->upAt(*stage_->scene, *placed.item, time);
  });
  forEach([&](const Known& known, PlacedNode& placed) {
    placed.ecefFromNode[3] = sources.place(known.up, known.height);
  });
  forEach([](const Known& known, PlacedNode& placed) {
    placed.ecefFromNode =
        frameFacing(known.legs->ahead(), known.up, placed.origin()) * known.parentFromNode;
  });
}

void StageBuilder::place(std::uint32_t index, Time time, const StageSources& sources) {
  const Known& known = known_[index];
  PlacedNode& placed = stage_->nodes[index];
  Frame& frame = placed.ecefFromNode;
  if (!known.cruises) frame = footingOf(index, time, sources) * known.parentFromNode;
  if (known.hangs) frame = levelled(frame, stage_->scene->settings.home.ellipsoid);
  if (known.parent >= 0) measure(placed, frame);
  placed.shown = known.visible && (!known.comesAndGoes || isShown(*placed.item, time)) &&
                 (known.parent < 0 || stage_->nodes[known.parent].shown);
  if (placed.pose != PlacedNode::kAtRest) {
    assets::poseAt(*placed.model, known.clip,
                   known.clip ? clipSecondsAt(*placed.node().model, *known.clip, time - epoch_) : 0,
                   std::span(stage_->poses).subspan(placed.pose, placed.model->restPose.size()));
  }
}

void StageBuilder::warnOnce(const StageSources& sources, std::string warning) {
  const auto [entry, fresh] = warned_.insert(std::move(warning));
  if (fresh && sources.warn) sources.warn(*entry);
}

}  // namespace tellurion::scene
