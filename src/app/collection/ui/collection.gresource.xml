<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/counterpart/Counterpart">
    <file>catalogue-bar.ui</file>
    <file>collection-window.ui</file>
    <file>graph-card.ui</file>
    <file>groups-page.ui</file>
    <file>hit-row.ui</file>
    <file>ranking-page.ui</file>
    <file>work-view.ui</file>
  </gresource>
</gresources>
