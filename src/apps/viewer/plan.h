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
  // The same where nothing that is drawn depends on it, so that no frame follows.
  void passTime(scene::Time time);

  // Live entities lie over the scene, outside undo and saving. Each source, such as "feeds", has
  // one layer, as feeds::LiveLayer makes it. Nothing takes that away.
  void setLive(const std::string& source, std::optional<scene::Layer> layer);
  const std::map<std::string, scene::Layer>& live() const { return live_; }
  std::shared_ptr<const scene::Scene> withLive(std::shared_ptr<const scene::Scene> scene) const;
  // The live entity that is shown in detail. It may have gone for now.
  scene::Id pickedLive() const { return pickedLive_; }
  void pickLive(scene::Id entity);

  // For keeping the document in step with others'. Call noteChange once it has changed.
  scene::Document& documentToShare() { return document_; }
  // Brings the selection and the active layer up to date, and tells the listeners.
  void noteChange();
  // With a reason, which is a sentence, edits of what a server would share are refused.
  void setReadOnly(const QString& reason);
  const QString& readOnly() const { return readOnly_; }

  enum class Topic : std::uint8_t {
    kScene,
    kSelection,
    kTime,
    kActiveLayer,
    kPassedTime,
    kLive,
    kPickedLive,
    kBeforeReset,
  };
  // Calls `listener` after each change, for as long as `owner` lives.
  void listen(Topic topic, QObject* owner, std::function<void()> listener);

  std::function<void(const Error&)> onRefusal = [](const Error&) {};

 private:
  struct Listener {
    Topic topic;
    QPointer<QObject> owner;
    std::function<void()> call;
  };
  void tell(Topic topic);

  scene::Document document_;
  scene::Id activeLayer_;
  std::shared_ptr<const scene::IdSet> selection_;
  scene::Time time_;
  std::map<std::string, scene::Layer> live_;
  scene::Id pickedLive_;
  QString readOnly_;
  std::shared_ptr<const scene::Scene> told_;  // What the listeners last heard of.
  std::deque<Listener> listeners_;            // One may be added while another is called.
  int telling_ = 0;
};

// "Layer 3": the first such name that no layer has.
std::string unusedLayerName(const scene::Scene& scene, std::string_view stem);

}  // namespace tellurion::viewer
