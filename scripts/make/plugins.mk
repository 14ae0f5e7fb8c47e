# The real engines as plugins. Each is built if the compiler finds its header.
LIVE_ENGINES := box2d chipmunk bullet ode
box2d_HEADER := box2d/box2d.h
BOX2D_3_HEADER := box2d/id.h
box2d_LIBRARIES := -lbox2d
chipmunk_HEADER := chipmunk/chipmunk.h
chipmunk_LIBRARIES := -lchipmunk
bullet_HEADER := btBulletDynamicsCommon.h
bullet_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags bullet 2>/dev/null || \
    echo -I/usr/include/bullet))
bullet_LIBRARIES := -lBulletDynamics -lBulletCollision -lLinearMath
ode_HEADER := ode/ode.h
ode_LIBRARIES := -lode

has_header = $(CXX) $(CPPFLAGS) $($(1)_FLAGS) -include $(2) -E -x c++ /dev/null >/dev/null 2>&1

.PHONY: plugins $(LIVE_ENGINES:%=plugin-%)
plugins: $(LIVE_ENGINES:%=plugin-%)
$(LIVE_ENGINES:%=plugin-%): plugin-%:
	@if [ $* = box2d ] && $(call has_header,$*,$(BOX2D_3_HEADER)); then \
	    echo "skipped $*-live: it is written for Box2D 2.4, and these headers are those of Box2D 3"; \
	elif $(call has_header,$*,$($*_HEADER)); then \
	    $(MAKE) --no-print-directory $(BUILD)/plugins/$*-live.so; \
	else \
	    echo "skipped $*-live: it needs the package lib$*-dev"; \
	fi

$(BUILD)/plugins/%-live.so: integrators/plugins/%-live.c
	@mkdir -p $(@D)
	$(COMPILE_C) -shared -fPIC $(LDFLAGS) $< $($*_LIBRARIES) -lm -o $@

$(BUILD)/plugins/%-live.so: integrators/plugins/%-live.cpp
	@mkdir -p $(@D)
	$(COMPILE_CXX) $($*_FLAGS) -shared -fPIC $(LDFLAGS) $< $($*_LIBRARIES) -o $@
