<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/counterpart/Counterpart">
    <file alias="icons/scalable/apps/app.counterpart.Counterpart.svg">icons/app.counterpart.Counterpart.svg</file>
    <file>examples/ages-a.dot</file>
    <file>examples/ages-b.dot</file>
    <file>examples/arrows-a.dot</file>
    <file>examples/arrows-b.dot</file>
    <file>examples/caffeine.graphml</file>
    <file>examples/dense-a.dot</file>
    <file>examples/dense-b.dot</file>
    <file>examples/friends.graphml</file>
    <file>examples/gaps-a.dot</file>
    <file>examples/gaps-b.dot</file>
    <file>examples/meadow.graphml</file>
    <file>examples/new-town.graphml</file>
    <file>examples/old-town.graphml</file>
    <file>examples/reef.graphml</file>
    <file>examples/roads-a.dot</file>
    <file>examples/roads-b.dot</file>
    <file>examples/six-a.dot</file>
    <file>examples/six-b.dot</file>
    <file>examples/star-a.dot</file>
    <file>examples/star-b.dot</file>
    <file>examples/survey.graphml</file>
    <file>examples/theobromine.graphml</file>
    <file>lessons/attributes.lesson</file>
    <file>lessons/complement.lesson</file>
    <file>lessons/direction.lesson</file>
    <file>lessons/first-steps.lesson</file>
    <file>lessons/molecules.lesson</file>
    <file>lessons/refinement.lesson</file>
    <file>lessons/symmetry.lesson</file>
  </gresource>
</gresources>
