#include <QBoxLayout>
#include <QLineEdit>

#include "apps/viewer/tools/drawing_tools.h"
#include "scene/laydown.h"

namespace tellurion::viewer {
namespace {

// A box to type in, over the map. Anything but Esc that closes it enters the text.
class TextPopUp : public QWidget {
 public:
  TextPopUp(QWidget* parent, std::function<void(const QString&)> then)
      : QWidget(parent, Qt::Popup), then_(std::move(then)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    edit_->setObjectName("mapText");
    edit_->setPlaceholderText("Type, then press Enter");
    edit_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(this))->addWidget(edit_);
    layout()->setContentsMargins(2, 2, 2, 2);
    resize(220, sizeHint().height());
    edit_->setFocus();
    connect(edit_, &QLineEdit::returnPressed, this, &QWidget::close);
  }

 private:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() != Qt::Key_Escape) return;
    edit_->clear();
    close();
  }

  void closeEvent(QCloseEvent* /*event*/) override {
    const QString text = edit_->text().trimmed();
    edit_->clear();
    if (!text.isEmpty()) then_(text);
  }

  QLineEdit* edit_ = new QLineEdit;
  std::function<void(const QString&)> then_;
};

class TextTool : public Tool {
 public:
  using Tool::Tool;

  QString hint() const override { return "Click where the text belongs, then type it."; }
  std::vector<Option> options() override { return {colourOption(canvas_)}; }
  QCursor hover(const Pointer& /*pointer*/) override { return Qt::IBeamCursor; }
  bool doubleClick(const Pointer& /*pointer*/) override { return true; }

  void click(const Pointer& pointer) override {
    const auto place = canvas_.placeAt(pointer.pixel);
    if (!place) return;
    popUp_ = new TextPopUp(&canvas_.map(), [this, place](const QString& text) {
      const scene::Item item{
          .id = scene::newId(),
          .name = text.toStdString(),
          .position = {*place},
          .style = canvas_.style,
          .shape = scene::Shape(scene::Drawing{.kind = scene::Drawing::Kind::kText})};
      canvas_.add(scene::shared({item}), "Write");
      canvas_.onDone();
    });
    popUp_->move(canvas_.map().screenPointOf(pointer.pixel) - popUp_->rect().center());
    popUp_->show();
  }

  ~TextTool() override { delete popUp_; }

 private:
  QPointer<QWidget> popUp_;
};

}  // namespace

std::unique_ptr<Tool> makeTextTool(Canvas& canvas) {
  return std::make_unique<TextTool>(canvas);
}

}  // namespace tellurion::viewer
