package com.acme;

import com.acme.save.ParticleState;

public class Particles {
  public ParticleState state() {
    return new ParticleState();
  }

  public void restore(ParticleState state) {}
}
