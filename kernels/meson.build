kernel_resources = gnome.compile_resources('cp-kernels', 'kernels.gresource.xml', c_name: 'cp_kernels')
