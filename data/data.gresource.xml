<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/counterpart/Counterpart">
    <file alias="icons/scalable/apps/app.counterpart.Counterpart.svg">icons/app.counterpart.Counterpart.svg</file>
    <file>examples/caffeine.graphml</file>
    <file>examples/friends.graphml</file>
    <file>examples/meadow.graphml</file>
    <file>examples/new-town.graphml</file>
    <file>examples/old-town.graphml</file>
    <file>examples/reef.graphml</file>
    <file>examples/survey.graphml</file>
    <file>examples/theobromine.graphml</file>
  </gresource>
</gresources>
