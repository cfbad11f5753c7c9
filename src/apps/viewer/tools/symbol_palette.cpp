#include "apps/viewer/tools/symbol_palette.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QToolButton>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/inspector/fields.h"
#include "assets/symbols.h"

namespace tellurion::viewer {
namespace {

constexpr int kCodeRole = Qt::UserRole;  // A group's heading has none.
constexpr int kLeastTileWidth = 80, kTileHeight = 76, kHeadingHeight = 30, kPicturePoints = 34;
constexpr const char* kBareFrame = "SFGP-----------";

}  // namespace

// Symbols are drawn as they scroll into view.
class SymbolPalette::Tiles : public QStyledItemDelegate {
 public:
  explicit Tiles(SymbolPalette& palette) : QStyledItemDelegate(&palette), palette_(palette) {}

  QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
    const int width = palette_.list_->viewport()->width() - 2;
    if (!index.data(kCodeRole).isValid()) return {width, kHeadingHeight};
    return {width / std::max(width / kLeastTileWidth, 1), kTileHeight};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    painter->save();
    index.data(kCodeRole).isValid() ? paintTile(*painter, option, index)
                                    : paintHeading(*painter, option, index);
    painter->restore();
  }

 private:
  static void paintHeading(QPainter& painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) {
    QFont font = option.font;
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    painter.setPen(option.palette.color(QPalette::Active, QPalette::PlaceholderText));
    painter.drawText(option.rect.adjusted(2, 0, 0, -4), Qt::AlignBottom, index.data().toString());
  }

  void paintTile(QPainter& painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const {
    const QRect tile = option.rect.adjusted(1, 1, -1, -1);
    const bool chosen = option.state & QStyle::State_Selected;
    if (chosen || option.state & QStyle::State_MouseOver) {
      painter.setRenderHint(QPainter::Antialiasing);
      painter.setPen(Qt::NoPen);
      painter.setBrush(
          option.palette.color(QPalette::Active, chosen ? QPalette::Highlight : QPalette::Button));
      painter.drawRoundedRect(tile, 6, 6);
    }
    const QPixmap picture =
        palette_.shelf_.pictureOf(index.data(kCodeRole).toString().toStdString(), palette_.colour_,
                                  kPicturePoints, palette_.devicePixelRatio());
    QRect place({}, picture.deviceIndependentSize().toSize());
    place.moveCenter({tile.center().x(), tile.top() + 5 + kPicturePoints / 2});
    painter.drawPixmap(place.topLeft(), picture);

    QFont font = option.font;
    font.setPointSizeF(font.pointSizeF() * 0.82);
    painter.setFont(font);
    painter.setPen(option.palette.color(chosen ? QPalette::HighlightedText : QPalette::Text));
    const QRect words = tile.adjusted(2, kPicturePoints + 8, -2, 0);
    painter.setClipRect(words);
    painter.drawText(words, Qt::AlignHCenter | Qt::TextWordWrap,
                     painter.fontMetrics().elidedText(index.data().toString(), Qt::ElideRight,
                                                      words.width() * 8 / 5));
  }

  SymbolPalette& palette_;
};

SymbolPalette::SymbolPalette(SymbolShelf& shelf) : shelf_(shelf), note_(plainLabel()) {
  setObjectName("symbolPalette");
  search_->setObjectName("symbolSearch");
  search_->setAccessibleName("Search symbols");
  search_->setPlaceholderText("Search, or type a symbol code");
  search_->setClearButtonEnabled(true);
  search_->addAction(icon("search", QPalette::PlaceholderText), QLineEdit::LeadingPosition);
  connect(search_, &QLineEdit::textChanged, this, [this] { fill(); });

  list_->setAccessibleName("Symbols");
  list_->setItemDelegate(new Tiles(*this));
  list_->setFlow(QListView::LeftToRight);
  list_->setWrapping(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setMouseTracking(true);
  list_->setStyleSheet("QListWidget { background: transparent; }");
  list_->setVerticalScrollMode(QListView::ScrollPerPixel);
  // Tiles share out the width, which must not depend on how many there are.
  list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(list_, &QListWidget::itemClicked, this, [this](auto* tile) { choose(tile); });

  note_->setWordWrap(true);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 10, 8, 8);
  column->addWidget(search_);
  column->addLayout(makeAffiliations());
  column->addWidget(note_);
  column->addWidget(list_, 1);
}

QLayout* SymbolPalette::makeAffiliations() {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  for (const Affiliation side : {Affiliation::kFriend, Affiliation::kHostile, Affiliation::kNeutral,
                                 Affiliation::kUnknown}) {
    auto* button = new QToolButton;
    button->setText(QString::fromStdString(std::string(tellurion::nameOf(side))));
    button->setObjectName(button->text());
    button->setToolTip(button->text() + ": the affiliation of military symbols");
    button->setCheckable(true);
    button->setChecked(side == Affiliation::kFriend);
    button->setAutoRaise(true);
    button->setIconSize({20, 20});
    // Until it has its picture, its text would widen the dock.
    button->setFixedWidth(32);
    affiliations_.addButton(button, static_cast<int>(side));
    row->addWidget(button);
  }
  connect(&affiliations_, &QButtonGroup::idClicked, this, [this](int side) {
    const std::string before =
        std::exchange(code_, withAffiliation(code_, static_cast<Affiliation>(side)));
    fill();
    if (code_ != before) onAffiliated(code_);
  });
  auto* image = new QPushButton(icon("image"), "Image…");
  image->setToolTip("Use a PNG, JPEG, WebP or SVG file as the symbol");
  connect(image, &QPushButton::clicked, this, [this] { chooseImage(); });
  row->addStretch();
  row->addWidget(image);
  return row;
}

void SymbolPalette::present(const std::string& code, Rgba colour) {
  code_ = code;
  colour_ = colour;
  if (const auto meaning = meaningOf(code)) {
    if (auto* button = affiliations_.button(static_cast<int>(meaning->affiliation))) {
      button->setChecked(true);
    }
  }
  markCurrent();
  list_->viewport()->update();
}

void SymbolPalette::focusSearch() {
  search_->setFocus();
  search_->selectAll();
}

// Nothing is loaded or drawn until it is first seen.
void SymbolPalette::showEvent(QShowEvent* /*event*/) {
  for (QAbstractButton* button : affiliations_.buttons()) {
    const auto side = static_cast<Affiliation>(affiliations_.id(button));
    button->setIcon(
        shelf_.pictureOf(withAffiliation(kBareFrame, side), {}, 20, devicePixelRatio()));
  }
  fill();
}

void SymbolPalette::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    // After a search, the first tile follows the first heading.
    choose(list_->currentItem() ? list_->currentItem() : list_->item(1));
  } else if (event->key() == Qt::Key_Down && search_->hasFocus()) {
    list_->setFocus();
    list_->setCurrentRow(1);
  } else if (event->key() == Qt::Key_Escape) {
    onLeave();
  } else {
    event->ignore();
  }
}

void SymbolPalette::fill() {
  list_->clear();
  const QString search = search_->text().trimmed();
  const QStringList words = search.split(' ', Qt::SkipEmptyParts);
  QString lastGroup;
  const auto add = [&](const QString& group, const QString& name, const std::string& code) {
    if (std::exchange(lastGroup, group) != group) {
      (new QListWidgetItem(group, list_))->setFlags(Qt::NoItemFlags);
    }
    auto* tile = new QListWidgetItem(name, list_);
    tile->setData(kCodeRole, QString::fromStdString(code));
    tile->setToolTip(plainTip(name));
  };

  if (search.isEmpty()) {
    for (const std::string& code : shelf_.recent()) add("Recent", shelf_.nameOf(code), code);
  } else if (const auto typed = meaningOf(search.toStdString());
             typed && typed->affiliation != Affiliation::kNone) {
    add("Code", QString::fromStdString(typed->type), search.toStdString());
  }
  const auto side = static_cast<Affiliation>(affiliations_.checkedId());
  for (const PaletteEntry& entry : symbolPalette()) {
    const QString group = QString::fromStdString(entry.group),
                  name = QString::fromStdString(entry.name);
    const bool matches = std::ranges::all_of(words, [&](const QString& word) {
      return name.contains(word, Qt::CaseInsensitive) || group.contains(word, Qt::CaseInsensitive);
    });
    if (matches) add(group, name, withAffiliation(entry.code, side));
  }
  note_->setText("No symbol has that name or code.");
  note_->setVisible(list_->count() == 0);
  if (search.isEmpty()) markCurrent();
}

void SymbolPalette::markCurrent() {
  const QVariant code = QString::fromStdString(code_);
  if (list_->currentItem() && list_->currentItem()->data(kCodeRole) == code) return;
  int row = 0;
  while (row < list_->count() && list_->item(row)->data(kCodeRole) != code) ++row;
  list_->setCurrentItem(list_->item(row));
}

void SymbolPalette::choose(const QListWidgetItem* tile) {
  if (!tile || !tile->data(kCodeRole).isValid()) return;
  code_ = tile->data(kCodeRole).toString().toStdString();
  markCurrent();
  onChosen(code_);
}

void SymbolPalette::chooseImage() {
  auto* dialog =
      new QFileDialog(this, "Symbol Image", {}, "Images (*.png *.jpg *.jpeg *.webp *.svg)");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
    const auto code = shelf_.addImage(path.toStdString());
    if (!code) {
      note_->setText(QString::fromStdString(code.error().message));
      note_->show();
      parentWidget()->show();  // A pop-up has closed for the dialog.
      return;
    }
    shelf_.noteUse(code_ = *code);
    search_->clear();
    fill();
    onChosen(code_);
  });
  dialog->open();
}

}  // namespace tellurion::viewer
