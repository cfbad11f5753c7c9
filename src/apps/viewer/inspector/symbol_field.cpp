#include "apps/viewer/inspector/symbol_field.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScreen>

#include "apps/viewer/controls.h"
#include "apps/viewer/tools/selected.h"
#include "apps/viewer/tools/symbol_palette.h"

namespace tellurion::viewer {
namespace {

constexpr int kPicturePoints = 22;
constexpr QSize kPopUpSize(360, 460);

class SymbolField : public Field {
 public:
  SymbolField(SymbolShelf& shelf, std::function<Rgba()> colour)
      : shelf_(shelf), colour_(std::move(colour)) {
    hold(button_);
    button_->setFocusPolicy(Qt::TabFocus);
    button_->setIconSize({kPicturePoints, kPicturePoints});
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button_->setStyleSheet("QPushButton { text-align: left; padding: 1px 3px; }");
    connect(button_, &QPushButton::clicked, this, [this] { open(); });
  }

  void present(const std::optional<std::string>& value) override {
    code_ = value.value_or("");
    button_->setText(" " + (value ? plainMenuText(shelf_.nameOf(code_)) : "Mixed"));
    button_->setToolTip(code_.empty() ? "" : plainTip(QString::fromStdString(code_)));
    button_->setIcon(value ? shelf_.pictureOf(code_, colour_(), kPicturePoints, devicePixelRatio())
                           : QPixmap());
  }

 private:
  void open() {
    if (!palette_) makePopUp();
    QWidget& popUp = *palette_->parentWidget();
    const QRect room = screen()->availableGeometry();
    QRect place({}, kPopUpSize.boundedTo(room.size()));
    place.moveTopRight(mapToGlobal(rect().bottomRight()));
    place.moveBottom(std::min(place.bottom(), room.bottom()));
    place.moveLeft(std::max(place.left(), room.left()));
    popUp.setGeometry(place);
    palette_->present(code_, colour_());
    popUp.show();
    palette_->focusSearch();
  }

  void makePopUp() {
    auto* popUp = new QFrame(this, Qt::Popup);
    popUp->setFrameShape(QFrame::StyledPanel);
    palette_ = new SymbolPalette(shelf_);
    (new QVBoxLayout(popUp))->addWidget(palette_);
    popUp->layout()->setContentsMargins({});
    palette_->onLeave = [popUp] { popUp->hide(); };
    palette_->onAffiliated = [this](const std::string& code) { offer(code); };
    palette_->onChosen = [this, popUp](const std::string& code) {
      popUp->hide();
      shelf_.noteUse(code);
      offer(code);
    };
  }

  SymbolShelf& shelf_;
  std::function<Rgba()> colour_;
  QPushButton* button_ = new QPushButton;
  SymbolPalette* palette_ = nullptr;
  std::string code_;
};

}  // namespace

Field* makeSymbolField(SymbolShelf& shelf, std::function<Rgba()> colour) {
  return new SymbolField(shelf, std::move(colour));
}

}  // namespace tellurion::viewer
