#pragma once

#include <QObject>
#include <QPointer>

#include <deque>

#include "scene/document.h"

namespace tellurion::viewer {

// What the window's parts share: the document, the selection and the clock.
class Plan {
 public:
  explicit Plan(scene::Scene scene = {});

  const std::shared_ptr<const scene::Scene>& scene() const { return document_.scene(); }
  const scene::Document& document() const { return document_; }

  // Starts afresh, with no history.
  void reset(scene::Scene scene);

  // False if it was refused, which onRefusal then hears.
  bool apply(scene::Command command, const QString& title);
  // Between these, what is applied makes one step.
  void beginStep();
  void endStep();
  void cancelStep();
  void undo();
  void redo();

  // Adds to the active layer, or in the same step to a new one if that cannot take items.
  bool add(std::vector<scene::ItemPtr> items, const QString& title,
           const scene::Images& images = {});
  scene::Id activeLayer() const { return activeLayer_; }
  void setActiveLayer(scene::Id layer);

  // Never null, and only of items that exist.
  const std::shared_ptr<const scene::IdSet>& selection() const { return selection_; }
  void select(scene::IdSet items);

  scene::Time time() const { return time_; }
  void setTime(scene::Time time);

  enum class Topic : std::uint8_t { kScene, kSelection, kTime, kActiveLayer };
  // Calls `listener` after each change, for as long as `owner` lives.
  void listen(Topic topic, QObject* owner, std::function<void()> listener);

  std::function<void(const Error&)> onRefusal = [](const Error&) {};

 private:
  struct Listener {
    Topic topic;
    QPointer<QObject> owner;
    std::function<void()> call;
  };
  // Brings the selection and the active layer up to date, and tells the listeners.
  void noteChange();
  void tell(Topic topic);

  scene::Document document_;
  scene::Id activeLayer_;
  std::shared_ptr<const scene::IdSet> selection_;
  scene::Time time_;
  std::shared_ptr<const scene::Scene> told_;  // What the listeners last heard of.
  std::deque<Listener> listeners_;            // One may be added while another is called.
  int telling_ = 0;
};

// "Layer 3": the first such name that no layer has.
std::string unusedLayerName(const scene::Scene& scene, std::string_view stem);

}  // namespace tellurion::viewer
