using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public class Player : MonoBehaviour {
    Rigidbody2D body;

    void Start() {
        body = GetComponent<Rigidbody2D>();
        @START@;
    }

    void Update() {
        if (Input.GetButtonDown("Jump")) { @VALUE@; }
    }
}
