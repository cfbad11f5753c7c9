#include "apps/viewer/start/start_panel.h"

#include <QFileInfo>
#include <QPainter>
#include <QPushButton>
#include <QStackedWidget>

#include "apps/viewer/controls.h"
#include "apps/viewer/files/plan_file.h"
#include "apps/viewer/icons.h"
#include "engine/example.h"

namespace tellurion::viewer {
namespace {

constexpr QSize kPicture(128, 72);
constexpr int kCaptionHeight = 24, kRecentFiles = 4;
constexpr double kCornerRadius = 5;

// An example's picture, over its caption.
class Card : public QAbstractButton {
 public:
  explicit Card(const Example& example)
      : picture_((exampleFolder() / example.name).replace_extension(".jpg").c_str()) {
    setObjectName(QString("example ") + example.name);
    setText(example.caption);
    setToolTip(example.guide.about);
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setFixedSize(kPicture + QSize(0, kCaptionHeight));
  }

 private:
  // It is marked only once the example has opened.
  void nextCheckState() override {}

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double ratio = devicePixelRatio();
    QBrush fill = palette().base();
    if (!picture_.isNull()) {
      fill = picture_.scaled(kPicture * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
      fill.setTransform(QTransform::fromScale(1 / ratio, 1 / ratio));
    }
    painter.setBrush(fill);
    const bool pointed = underMouse() || hasFocus();
    painter.setPen(isChecked() ? QPen(palette().link(), 2)
                               : QPen(pointed ? palette().text() : palette().mid(), 1));
    const double inset = painter.pen().widthF() / 2;
    painter.drawRoundedRect(QRectF({}, kPicture).adjusted(inset, inset, -inset, -inset),
                            kCornerRadius, kCornerRadius);
    painter.setPen(palette().color(isChecked() ? QPalette::Link : QPalette::WindowText));
    painter.drawText(rect().adjusted(1, kPicture.height(), 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, width() - 1));
  }

  QImage picture_;
};

QLabel* paragraph(const char* text, const char* style) {
  auto* label = new QLabel(text);
  label->setObjectName(style);
  label->setTextFormat(Qt::RichText);
  label->setWordWrap(true);
  return label;
}

QWidget* widgetOf(const Guide& guide) {
  auto* widget = new QWidget;
  widget->setObjectName("guide");
  auto* grid = new QGridLayout(widget);
  grid->setContentsMargins({});
  grid->setSpacing(7);
  grid->setColumnStretch(1, 1);
  grid->addWidget(paragraph(guide.title, "heading"), 0, 0, 1, 2);
  grid->addWidget(paragraph(guide.about, "quiet"), 1, 0, 1, 2);
  int count = 0;
  for (const char* step : guide.steps) {
    if (!step) break;
    QLabel* number = sectionLabel(QString::number(++count));
    number->setForegroundRole(QPalette::Link);
    grid->addWidget(number, 1 + count, 0, Qt::AlignTop);
    grid->addWidget(paragraph(step, "step"), 1 + count, 1, Qt::AlignTop);
  }
  grid->setRowStretch(2 + count, 1);
  return widget;
}

// As high as the longest of the examples' guides, so that the cards stay under the pointer.
QWidget* pageOf(const Example& shown) {
  auto* pages = new QStackedWidget;
  pages->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  for (const Example& example : examples()) {
    const int page = pages->addWidget(widgetOf(example.guide));
    if (&example == &shown) pages->setCurrentIndex(page);
  }
  return pages;
}

QPushButton* button(const QString& text, const char* iconName, const QString& tip,
                    const Task& task) {
  auto* made = new QPushButton(icon(iconName), text);
  made->setObjectName(text);
  made->setToolTip(tip);
  made->setFocusPolicy(Qt::TabFocus);
  QObject::connect(made, &QPushButton::clicked, made, task);
  return made;
}

}  // namespace

StartPanel::StartPanel() {
  column_->setContentsMargins(12, 0, 12, 10);
  column_->setSpacing(8);
  present(kPlainGuide);

  QPushButton* area =
      button("Get My Area", "cloud-download",
             "Download the terrain and maps of any place, for use offline", [this] { onArea(); });
  area->setProperty("primary", true);
  auto* row = new QHBoxLayout;
  row->addWidget(area, 1);
  row->addWidget(
      button("Open a File…", "folder-open",
             "Terrain, maps, tracks or a plan. Or drop it on the window", [this] { onOpen(); }),
      1);
  column_->addSpacing(6);
  column_->addLayout(row);

  auto* grid = new QGridLayout;
  grid->setVerticalSpacing(4);
  for (const Example& example : examples()) {
    const auto index = static_cast<int>(cards_.size());
    grid->addWidget(cards_.emplace_back(new Card(example)), index / 2, index % 2);
    connect(cards_.back(), &QAbstractButton::clicked, this,
            [this, &example] { onExample(example); });
  }
  column_->addSpacing(6);
  column_->addWidget(sectionLabel("Examples"));
  column_->addLayout(grid);
  column_->addStretch();
}

void StartPanel::present(const Guide& guide, const Example* example) {
  renew(guide_, example ? pageOf(*example) : widgetOf(guide), 0);
  for (int i = 0; i < cards_.size(); ++i) cards_[i]->setChecked(example == &examples()[i]);
}

void StartPanel::renew(QWidget*& part, QWidget* fresh, int index) {
  if (QWidget* stale = std::exchange(part, fresh)) {
    column_->removeWidget(stale);
    stale->hide();
    stale->deleteLater();
  }
  column_->insertWidget(index, fresh);
}

void StartPanel::showEvent(QShowEvent* /*event*/) {
  auto* recent = new QWidget;
  auto* list = new QVBoxLayout(recent);
  list->setContentsMargins({});
  list->setSpacing(0);
  for (const QString& file : PlanFile::recentFiles().mid(0, kRecentFiles)) {
    if (list->isEmpty()) list->addWidget(sectionLabel("Recent"));
    const QString name = fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle,
                                                  2 * kPicture.width() - 40);
    QToolButton* entry = iconButton("file", name, [this, file] { onRecent(file); });
    entry->setText(plainMenuText(name));
    entry->setToolTip(plainTip(file));
    entry->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    list->addWidget(entry);
  }
  // Under the two buttons, where those who come back look first.
  constexpr int kAfterButtons = 3;
  renew(recent_, recent, kAfterButtons);
  recent->setVisible(!list->isEmpty());
}

}  // namespace tellurion::viewer
