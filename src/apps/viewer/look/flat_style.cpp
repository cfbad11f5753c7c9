#include "apps/viewer/look/flat_style.h"

#include <QPainter>
#include <QProxyStyle>
#include <QPushButton>
#include <QStyleOption>

#include <algorithm>
#include <array>

#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

constexpr int kControlHeight = 26;
constexpr double kCornerRadius = 4;

using OwnIcon = std::pair<QStyle::StandardPixmap, const char*>;
constexpr std::array<OwnIcon, 8> kOwnIcons{
    {{QStyle::SP_ToolBarHorizontalExtensionButton, "ellipsis"},
     {QStyle::SP_ToolBarVerticalExtensionButton, "ellipsis"},
     {QStyle::SP_ArrowBack, "arrow-left"},
     {QStyle::SP_ArrowForward, "arrow-right"},
     {QStyle::SP_FileDialogToParent, "arrow-up"},
     {QStyle::SP_FileDialogNewFolder, "folder-plus"},
     {QStyle::SP_FileDialogListView, "list"},
     {QStyle::SP_FileDialogDetailedView, "table-2"}}};

bool is(const QStyleOption& option, QStyle::State state) {
  return (option.state & state) == state;
}

void drawPlate(QPainter& painter, const QRect& box, const QColor& fill, const QColor& border,
               double radius = kCornerRadius) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(border);
  painter.setBrush(fill);
  painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
  painter.restore();
}

void drawGlyph(QPainter& painter, const QStyleOption& option, const QRect& box, const char* name,
               int side = 14, QPalette::ColorRole colour = QPalette::PlaceholderText) {
  QRect square(0, 0, side, side);
  square.moveCenter(box.center());
  icon(name, colour)
      .paint(&painter, square, Qt::AlignCenter,
             is(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
}

void drawField(QPainter& painter, const QStyleOption& option) {
  const QPalette& palette = option.palette;
  drawPlate(painter, option.rect,
            palette.color(is(option, QStyle::State_Enabled) ? QPalette::Base : QPalette::Window),
            palette.color(is(option, QStyle::State_HasFocus) ? QPalette::Link : QPalette::Mid));
}

void drawButton(QPainter& painter, const QStyleOption& option, bool primary, bool outlined) {
  const QPalette& palette = option.palette;
  const bool lit = is(option, QStyle::State_On) || (primary && is(option, QStyle::State_Enabled));
  const bool hovered = is(option, QStyle::State_MouseOver | QStyle::State_Enabled);
  QColor fill = palette.color(lit ? QPalette::Highlight : QPalette::Button);
  if (is(option, QStyle::State_Sunken)) {
    fill = fill.darker(112);
  } else if (hovered && (outlined || lit)) {
    fill = fill.lighter(fill.lightness() < 128 ? 118 : 103);
  }
  const bool focused = is(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
  drawPlate(painter, option.rect, fill,
            focused            ? palette.color(QPalette::Link)
            : outlined && !lit ? palette.color(QPalette::Mid)
                               : fill);
}

void drawCheckBox(QPainter& painter, const QStyleOption& option) {
  const bool mixed = is(option, QStyle::State_NoChange);
  const bool ticked = mixed || is(option, QStyle::State_On);
  const QPalette& palette = option.palette;
  const QColor fill = palette.color(ticked ? QPalette::Link : QPalette::Base);
  drawPlate(painter, option.rect, fill, ticked ? fill : palette.color(QPalette::PlaceholderText),
            3);
  if (ticked)
    drawGlyph(painter, option, option.rect, mixed ? "minus" : "check", 12, QPalette::Base);
}

class FlatStyle : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    switch (element) {
      case PE_PanelButtonCommand: {
        const auto* button = qobject_cast<const QPushButton*>(widget);
        const bool primary =
            button && (button->isDefault() || button->property("primary").toBool());
        return drawButton(*painter, *option, primary, true);
      }
      case PE_PanelButtonTool:
        return drawButton(*painter, *option, false, !is(*option, State_AutoRaise));
      case PE_PanelLineEdit: {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (frame && frame->lineWidth > 0) return drawField(*painter, *option);
        break;
      }
      case PE_Frame:
        return drawPlate(*painter, option->rect, Qt::transparent, option->palette.mid().color(), 0);
      case PE_FrameFocusRect:
        if (qobject_cast<const QPushButton*>(widget)) return;
        break;
      case PE_IndicatorCheckBox:
      case PE_IndicatorItemViewItemCheck:
        return drawCheckBox(*painter, *option);
      case PE_IndicatorBranch:
        if (!is(*option, State_Children)) return;
        return drawGlyph(*painter, *option, option->rect,
                         is(*option, State_Open) ? "chevron-down" : "chevron-right");
      default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
  }

  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                          QPainter* painter, const QWidget* widget) const override {
    const auto glyphAt = [&](SubControl part, const char* name, int side) {
      drawGlyph(*painter, *option, subControlRect(control, option, part, widget), name, side);
    };
    if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option)) {
      QStyleOption closed = *option;
      closed.state &= ~State_On;
      box->editable ? drawField(*painter, closed) : drawButton(*painter, closed, false, true);
      glyphAt(SC_ComboBoxArrow, "chevron-down", 14);
    } else if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option)) {
      drawField(*painter, *option);
      if (spin->buttonSymbols == QAbstractSpinBox::NoButtons) return;
      glyphAt(SC_SpinBoxUp, "chevron-up", 12);
      glyphAt(SC_SpinBoxDown, "chevron-down", 12);
    } else if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option)) {
      QStyleOptionToolButton plain = *tool;
      plain.features &= ~QStyleOptionToolButton::HasMenu;  // Its arrow would lie on the icon.
      QProxyStyle::drawComplexControl(control, &plain, painter, widget);
    } else {
      QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override {
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    if (type == CT_ToolButton) return size + QSize(3, 2);
    if (type == CT_PushButton || type == CT_ComboBox || type == CT_LineEdit || type == CT_SpinBox) {
      size.setHeight(std::max(kControlHeight, contents.height()));
    }
    return size;
  }

  QRect subElementRect(SubElement element, const QStyleOption* option,
                       const QWidget* widget) const override {
    const QRect box = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return element == SE_LineEditContents && frame && frame->lineWidth > 0
               ? box.adjusted(3, 0, -3, 0)
               : box;
  }

  int pixelMetric(PixelMetric metric, const QStyleOption* option,
                  const QWidget* widget) const override {
    return metric == PM_ToolBarIconSize ? 18 : QProxyStyle::pixelMetric(metric, option, widget);
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    if (hint == SH_ComboBox_Popup) return 0;  // A list beneath the box, which scrolls.
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
    return QProxyStyle::styleHint(hint, option, widget, result);
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    if (which == SP_LineEditClearButton) return icon("x", QPalette::PlaceholderText);
    const auto* own = std::ranges::find(kOwnIcons, which, &OwnIcon::first);
    return own != kOwnIcons.end() ? icon(own->second)
                                  : QProxyStyle::standardIcon(which, option, widget);
  }
};

}  // namespace

QStyle* makeFlatStyle() {
  return new FlatStyle;
}

}  // namespace tellurion::viewer
