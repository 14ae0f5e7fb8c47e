using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public class Player : MonoBehaviour {
    Rigidbody body;

    void Start() {
        body = GetComponent<Rigidbody>();
        @START@;
    }

    void Update() {
        if (Input.GetButtonDown("Jump")) { @VALUE@; }
    }
}
