<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/counterpart/Counterpart">
    <file>attribute-row.ui</file>
    <file>example-card.ui</file>
    <file>explanation-bar.ui</file>
    <file>generate-dialog.ui</file>
    <file>graph-pane.ui</file>
    <file>heatmap-pane.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>import-dialog.ui</file>
    <file>inspector.ui</file>
    <file>item-editor.ui</file>
    <file>lesson-bar.ui</file>
    <file>pair-table.ui</file>
    <file>look-popover.ui</file>
    <file alias="gtk/menus.ui">menus.ui</file>
    <file>pair-view.ui</file>
    <file>naming-popover.ui</file>
    <file>recipe-form.ui</file>
    <file>settings-pane.ui</file>
    <file>similarity-row.ui</file>
    <file>style.css</file>
    <file>summary-bar.ui</file>
    <file>sweep-window.ui</file>
    <file>timeline-bar.ui</file>
    <file>what-if-bar.ui</file>
    <file>window.ui</file>
  </gresource>
</gresources>
