<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/counterpart/kernels">
    <file>assign-hungarian.cl</file>
    <file>assign-scan.cl</file>
    <file>common.cl</file>
    <file>linkage.cl</file>
    <file>product.cl</file>
    <file>scores.cl</file>
    <file>small.cl</file>
    <file>soft.cl</file>
  </gresource>
</gresources>
