# See list-sources for how to update a translation or add one. The catalogues name no files or lines,
# so that they change only when a string does.
xgettext_args = [
  '--from-code=UTF-8',
  '--add-comments=Translators',
  '--no-location',
  '--keyword=_',
  '--keyword=N_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=g_dngettext:2,3',
]

catalogues = i18n.gettext(meson.project_name(), args: xgettext_args)[0]
