<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="counterpart">
  <schema id="app.counterpart.Counterpart" path="/app/counterpart/Counterpart/">
    <key name="window-size" type="(ii)">
      <default>(1360, 840)</default>
      <summary>Width and height of the window when it is not maximized</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-settings" type="b">
      <default>false</default>
      <summary>Whether the settings stand beside the graphs</summary>
    </key>
    <key name="graphs-width" type="i">
      <range min="-1" max="32767"/>
      <default>-1</default>
      <summary>Width of the graphs beside the scores, or -1 to let the window choose</summary>
    </key>
    <key name="recent" type="aaay">
      <default>[]</default>
      <summary>What was opened or saved lately, the newest first</summary>
      <description>Each entry holds the path of a document or a folder, or those of two graphs.</description>
    </key>
  </schema>
</schemalist>
